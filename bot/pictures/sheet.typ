// The card and the printed sheet, for any game. Everything that people typed arrives as JSON strings,
// which typst sets as they are: never pass one to `eval`.
#let data = json(bytes(sys.inputs.sheet))
#let card = data.card

#let paint = if card {
  (
    paper: rgb("#111823"), panel: rgb("#1b2636"), rule: rgb("#3b4b62"), empty: rgb("#263346"),
    ink: rgb("#f5efe2"), soft: rgb("#a9b7c9"), accent: rgb("#e6c07b"), life: rgb("#ee6f6b"),
    start: rgb("#62b8c7"), negative: rgb("#ee6f6b"), bought: rgb("#ffc247"), adjusted: rgb("#c9a0ff"),
  )
} else {
  (
    paper: white, panel: none, rule: luma(165), empty: none,
    ink: black, soft: luma(80), accent: rgb("#1d4e5c"), life: rgb("#f6d5d2"),
    start: rgb("#c5e0e6"), negative: rgb("#f6d5d2"), bought: rgb("#b87400"), adjusted: rgb("#6b3fb0"),
  )
}
#let hairline = 0.5pt + paint.rule

// Text

// Typst never breaks inside a word, so one that is too long gets an invisible space after each character.
#let splittable(word) = word.clusters().join("\u{200b}")

// For text with the whole width to itself. Chinese and Japanese already break by their own rules.
#let long-word = regex("[^ \n\p{Han}\p{Hiragana}\p{Katakana}]{25,}")
#let prose(words) = words.replace(long-word, found => splittable(found.text))

// For names that share a line of a column with something else.
#let wrapped-inline(words) = words.replace(regex("[^ ]{14,}"), found => splittable(found.text))

// For text in a column, where it takes measuring to know what is too long.
#let word = regex("[^ -]*-+|[^ -]+")
#let wrapped(words) = layout(room => if measure(words).width <= room.width { words } else {
  words.replace(word, found => {
    if measure(found.text).width > room.width { splittable(found.text) } else { found.text }
    if found.text.ends-with("-") { "\u{200b}" }
  })
})

// Shrinks to fit one line, though no further than `least` of its size.
#let fitted(body, least: 0.3) = layout(room => {
  let needed = calc.max(measure(body).width, 1pt)
  let size = calc.clamp(0.98 * room.width / needed, least, 1) * 1em
  text(size: size, if type(body) == str { wrapped(body) } else { body })
})

#let caption(body, fill: paint.soft) = text(
  size: 0.76em, tracking: 0.08em, weight: "semibold", fill: fill, upper(body),
)

#let title(words, aside: "") = block(above: 1.25em, below: 0.7em, sticky: true, grid(
  columns: (auto, 1fr, ..if aside != "" { (auto,) }),
  align: horizon,
  column-gutter: 0.6em,
  text(size: 1.15em, caption(prose(words), fill: paint.accent)),
  line(length: 100%, stroke: hairline),
  ..if aside != "" { (text(size: 0.85em, style: "italic", fill: paint.soft, aside),) },
))

// Marks differ in shape as well as colour, for grey printers and colour-blind readers.
#let badge(kind) = box(if kind == "bought" {
  polygon(fill: paint.bought, (0em, 0.6em), (0.33em, 0em), (0.66em, 0.6em))
} else {
  polygon(fill: paint.adjusted, (0em, 0.32em), (0.32em, 0em), (0.64em, 0.32em), (0.32em, 0.64em))
})

#let mark(kind, words) = box(text(fill: paint.at(kind), weight: "semibold")[#badge(kind)#h(0.2em)#words])
#let marks(changes) = text(size: 0.85em, changes.map(each => mark(..each)).join(" "))
#let score(row) = box({
  text(weight: "bold", prose(row.score))
  if row.scale != "" { text(size: 0.8em, fill: paint.soft, "/" + row.scale) }
})
#let aside(words) = text(size: 0.82em, style: "italic", fill: paint.soft, words)
#let small-print(body) = block(above: 0.7em, text(size: 0.85em, fill: paint.soft, body))
#let beside(row) = row.beside.map(((number, changes)) => box({
  [(#strong(number)#if changes != () { " " + marks(changes) })]
})).join(" ")
#let extras(row) = row.extras.map(((name, number, changes)) => box({
  text(size: 0.82em, fill: paint.soft, name + " ")
  strong(number)
  if changes != () { " " + marks(changes) }
})).join(" ")

// Shapes

#let bar(shape, height: 0.72em, start: paint.start) = box(width: 100%, height: height, {
  let gap = if shape.pieces.len() > 15 { 1.2pt } else { 2pt }
  for piece in shape.pieces {
    let colour = if piece.kind == "start" { start } else { paint.at(piece.kind) }
    let hollow = piece.kind != "empty" and not piece.solid
    let outline = if piece.solid { 0.5pt + paint.soft } else { hairline }
    let share = piece.right - piece.left
    place(dx: piece.left * 100%, rect(
      width: if share < 0.03 { share * 100% } else { share * 100% - gap },
      height: 100%,
      radius: 1.5pt,
      fill: if not hollow { colour },
      stroke: if hollow { 0.8pt + colour } else if not card { outline },
    ))
  }
  if shape.zero > 0 {
    place(dx: shape.zero * 100% - gap / 2, dy: -2pt, line(angle: 90deg, length: 100% + 4pt, stroke: 0.8pt + paint.ink))
  }
})

// The first few scores as a star, so that each character has a seal of their own.
#let seal(rows, radius) = box(width: 2 * radius, height: 2 * radius, {
  let point(index, reach) = {
    let angle = index / rows.len() * 360deg
    (radius + reach * radius * calc.sin(angle), radius - reach * radius * calc.cos(angle))
  }
  let ring(reach, stroke) = place(center + horizon, circle(radius: reach * radius, stroke: stroke))
  ring(1, 0.9pt + paint.accent)
  for reach in (0.93, 0.62, 0.31) { ring(reach, hairline) }
  for index in range(rows.len()) { place(line(start: point(index, 0), end: point(index, 0.93), stroke: hairline)) }
  let tips = rows.enumerate().map(((index, row)) => point(index, 0.1 + 0.83 * row.bar.end))
  let edge = if card { paint.start } else { paint.accent }
  place(polygon(fill: paint.start.transparentize(60%), stroke: (paint: edge, thickness: 1.1pt, join: "round"), ..tips))
  for ((x, y), row) in tips.zip(rows) {
    let colour = if row.marks == () { edge } else { paint.at(row.marks.first().first()) }
    place(dx: x - 2.2pt, dy: y - 2.2pt, circle(radius: 2.2pt, fill: colour))
  }
})

// Whole, within a square.
#let portrait(side) = context {
  let size = measure(image(bytes(data.portrait)))
  let longer = if size.width > size.height { (width: side) } else { (height: side) }
  box(radius: 5pt, clip: true, stroke: 0.9pt + paint.accent, image(bytes(data.portrait), alt: "Portrait", ..longer))
}

#let panels(columns, cells, ..style) = grid(
  columns: columns,
  gutter: 0.4em,
  inset: (x: 0.65em, y: 0.6em),
  fill: (x, y) => if y * columns.len() + x < cells.len() { paint.panel },
  ..style,
  ..cells.map(body => grid.cell(breakable: false, stroke: if not card { hairline }, body)),
)

// Parts of the sheet

#let rows-of(part) = part.clusters.map(cluster => cluster.rows).flatten()

#let masthead = {
  let words = {
    set block(spacing: 0.85em)
    block(text(size: 1.1em, caption(prose(data.game), fill: paint.accent)))
    block(text(size: 2.7em, weight: "bold", {
      set par(leading: 0.35em)
      fitted(data.name, least: if data.name.clusters().len() > 30 { 0.52 } else { 0.7 })
    }))
    if data.headline != "" { block(above: 1em, text(size: 1.3em, weight: "semibold", wrapped(data.headline))) }
    let facts = data.facts.map(((what, which)) => box({
      caption(prose(what)) + h(0.4em, weak: true) + sym.zws
      text(size: 1.1em, if which.clusters().len() > 16 { box(wrapped(which)) } else { which })
    }))
    if facts != () { block(above: 1.05em, facts.join([#h(0.8em, weak: true)#sym.zws])) }
  }
  let main = data.blocks.find(each => each.is-main or each.style == "ladder")
  let rows = if main == none { () } else { rows-of(main) }
  if data.portrait != () {
    grid(columns: (1fr, auto), column-gutter: 1em, align: horizon, words, portrait(104pt))
  } else if rows.len() >= 3 and rows.len() <= 16 {
    // A ladder is sorted by score, which would give everybody the same seal.
    if main.style == "ladder" { rows = rows.sorted(key: row => row.name) }
    grid(columns: (1fr, auto), column-gutter: 1em, align: horizon, words, seal(rows, 42pt))
  } else { words }
  if data.description != "" { block(above: 0.9em, emph(prose(data.description))) }
}

#let vitals = {
  set par(leading: 0.35em)
  let vital(each) = stack(
    spacing: 0.55em,
    caption(fitted(each.name, least: 0.8)),
    text(size: 1.6em, fitted({
      strong(each.number)
      if each.bar != none { text(size: 0.7em, fill: paint.soft, " " + each.aside) }
      if each.down { text(size: 0.7em, weight: "bold", fill: if card { paint.life } else { paint.ink }, "  Down") }
    })),
    ..if each.bar != none {
      (bar(each.bar, height: 0.5em, start: paint.life),)
    } else if each.aside != "" {
      (text(size: 0.8em, fill: paint.soft, fitted(each.aside)),)
    },
  )
  let count = data.vitals.len()
  let columns = if count <= 4 or (not card and count == 5) { count } else if count <= 6 { 3 } else { 4 }
  block(above: 1.2em, panels((1fr,) * columns, data.vitals.map(vital)))
}

#let name-and-link(row, after: none) = if row.linked == "" and after == none { fitted(row.name, least: 0.8) } else {
  fitted(least: 0.85, [#wrapped-inline(row.name) #aside(wrapped-inline(row.linked)) #after])
}

#let long-bars(part) = {
  let rows = rows-of(part)
  let marked = rows.any(row => row.marks != ())
  let derives = rows.any(row => row.extras != ())
  let name-width = if rows.any(row => (row.name + row.linked).clusters().len() > 14) { 11em } else { 6.8em }
  let is-wide = rows.any(row => row.score.clusters().len() > 6)
  grid(
    columns: (
      name-width, if is-wide { 6em } else { auto }, 1fr,
      ..if marked { (auto,) },
      ..if derives { (if rows.any(row => row.extras.len() > 1) { 8em } else { auto },) },
    ),
    align: (left + horizon, right + horizon, horizon, left + horizon, left + horizon),
    column-gutter: 0.65em,
    row-gutter: 0.62em,
    ..rows.map(row => (
      text(size: 1.08em, name-and-link(row, after: beside(row))),
      text(size: if is-wide { 1em } else { 1.35em }, score(row)),
      bar(row.bar),
      ..if marked { (stack(spacing: 0.25em, ..row.marks.map(each => marks((each,)))),) },
      ..if derives { (extras(row),) },
    )).flatten(),
  )
}

// A few groups stand side by side. More come one under another, each in columns.
#let in-columns(part, cell, columns, gap: 0.65em) = {
  let heading(cluster) = if cluster.title != "" {
    block(above: 0.9em, below: 0.6em, sticky: true, caption(wrapped(cluster.title)))
  }
  let cells(rows, columns) = grid(
    columns: (1fr,) * columns, column-gutter: 1.2em, row-gutter: gap,
    ..rows.map(row => grid.cell(breakable: false, cell(row))),
  )
  let count = part.clusters.len()
  if columns > 1 and count >= columns and count <= (if card { 3 } else { 4 }) and count > 1 {
    let column(cluster) = heading(cluster) + cells(cluster.rows, 1)
    grid(columns: (1fr,) * count, column-gutter: 1.2em, ..part.clusters.map(column))
  } else {
    for cluster in part.clusters { heading(cluster) + cells(cluster.rows, columns) }
  }
}

#let short-bars(part) = {
  set text(size: 0.92em)
  set par(leading: 0.35em)
  let rows = rows-of(part)
  let cell(row) = stack(
    spacing: 0.35em,
    grid(
      columns: (1fr, if row.score.clusters().len() > 10 { 1fr } else { auto }), column-gutter: 0.3em, align: bottom,
      name-and-link(row, after: if row.marks != () { marks(row.marks) + " " } + beside(row) + if row.state != "" { strong(row.state) }),
      score(row),
    ),
    ..if row.bar != none { (bar(row.bar, height: if part.style == "counters" { 0.6em } else { 0.3em }),) },
    ..if row.extras != () { (extras(row),) },
  )
  let is-wordy = rows.any(row => (row.name + row.linked).clusters().len() > 15)
  in-columns(part, cell, if card and is-wordy and rows.len() <= 24 { 2 } else { 3 })
}

#let ladder(part) = grid(
  columns: (auto, 5.2em, 1fr),
  align: (right, left, left),
  column-gutter: 0.65em,
  row-gutter: 0.75em,
  ..part.clusters.map(rung => (
    text(fill: if card { paint.start } else { paint.accent }, score(rung.rows.first())),
    text(fill: paint.soft, fitted(rung.title, least: 0.7)),
    rung.rows.map(row => {
      prose(row.name)
      if row.linked != "" { " " + aside(prose(row.linked)) }
      if row.marks != () { " " + marks(row.marks) }
    }).join(text(fill: paint.soft, " · ")),
  )).flatten(),
)

#let entries(part) = {
  set par(leading: 0.4em)
  let rows = rows-of(part)
  let name(row) = {
    text(weight: "semibold", wrapped-inline(row.name))
    if row.linked != "" { " " + aside(prose(row.linked)) }
    if row.score != "" { " " + text(size: 0.92em, fill: if card { paint.start } else { paint.accent }, prose(row.score)) }
    if row.marks != () { " " + marks(row.marks) }
    if row.beside != () { " " + beside(row) }
  }
  let noted(row) = {
    name(row)
    if row.extras != () { " " + extras(row) }
    if row.facts != "" { h(0.6em, weak: true) + aside(prose(row.facts)) }
    if row.note != "" {
      if row.facts.len() > 60 { linebreak() } else { h(0.6em, weak: true) }
      text(size: 0.9em, fill: if card { paint.soft } else { paint.ink }, prose(row.note))
    }
  }
  let derived(row) = text(size: 0.92em, grid(
    columns: (1fr, auto), column-gutter: 0.4em, align: bottom, fitted(name(row), least: 0.8), extras(row),
  ))
  if rows.any(row => row.note != "" or row.facts != "" or row.extras.len() > 1) {
    in-columns(part, noted, if card or rows.len() == 1 or rows.any(row => (row.note + row.facts).len() > 300) { 1 } else { 2 }, gap: if card { 0.65em } else { 0.85em })
  } else if rows.any(row => row.extras != ()) {
    in-columns(part, derived, 2)
  } else {
    in-columns(part, name, if card { 2 } else { 3 })
  }
}

// Names alone, as a paragraph.
#let run(part) = for cluster in part.clusters {
  let name(row) = {
    if row.name.clusters().len() < 26 { box(row.name) } else { prose(row.name) }
    if row.linked != "" { " " + aside(prose(row.linked)) }
    if row.score != "" { "\u{a0}" + text(size: 0.92em, fill: if card { paint.start } else { paint.accent }, prose(row.score)) }
    if row.marks != () { " " + marks(row.marks) }
    if row.beside != () { " " + beside(row) }
  }
  block(spacing: 0.65em, text(size: 0.95em, {
    if cluster.title != "" { caption(prose(cluster.title)) + h(0.6em, weak: true) + sym.zws }
    cluster.rows.map(name).join(text(fill: paint.soft, "\u{a0}· "))
  }))
}

// Read down each column, as on a printed sheet.
#let totals(part) = {
  set text(size: if card { 0.88em } else { 1em })
  let rows = rows-of(part)
  let column(rows) = grid(
    columns: (1.3em, 1fr), align: (right, left), column-gutter: 0.4em, row-gutter: 0.6em,
    ..rows.map(row => (
      strong(row.score),
      fitted(least: 0.8, {
        text(weight: if row.pips == "" { "regular" } else { "bold" }, wrapped-inline(row.name))
        text(fill: paint.accent, " " + row.pips)
        if row.marks != () { " " + marks(row.marks) }
      }),
    )).flatten(),
  )
  grid(columns: (1fr,) * 3, column-gutter: 0.6em, ..rows.chunks(calc.ceil(rows.len() / 3)).map(column))
}

#let actions(part) = {
  set par(leading: 0.4em)
  let cell(row) = grid(
    columns: (1fr, if card { 1.6fr } else { 2.8fr }), column-gutter: 0.65em,
    text(weight: "semibold", wrapped(row.name)),
    {
      text(size: 0.92em, fill: if card { paint.start } else { paint.accent }, prose(row.score))
      if row.note != "" { h(0.6em, weak: true) + text(size: 0.9em, fill: paint.soft, prose(row.note)) }
    },
  )
  in-columns(part, cell, 1)
}

// On paper, a text that is not written yet gets a line to write it on.
#let texts(part) = {
  let lines = part.texts.map(((name, words)) => (name, prose(words)))
  if not card {
    lines += part.unwritten.map(name => (name, box(width: 100%, height: 0.9em, stroke: (bottom: hairline))))
  }
  if lines != () {
    grid(
      columns: (if card { 7.4em } else { 9em }, 1fr), column-gutter: 0.65em, row-gutter: 0.7em,
      ..lines.map(((name, body)) => (pad(top: 0.15em, caption(wrapped(name))), body)).flatten(),
    )
  }
  if card and part.unwritten != () { small-print(prose("Not written: " + part.unwritten.join(", ") + ".")) }
}

#let tiles(part) = {
  set par(leading: 0.35em)
  let rows = rows-of(part)
  let count = rows.len()
  let columns = if count <= 5 { count } else if not card and count not in (7, 8) { 6 } else if count in (6, 9) { 3 } else { 4 }
  let tile(row) = stack(
    spacing: 0.5em,
    text(size: 1.65em, fitted(score(row) + if row.beside != () { text(size: 0.7em, " " + beside(row)) })),
    text(size: 0.88em, fill: paint.soft, wrapped(if card and count > 8 { row.short } else { row.name })),
    ..if row.extras != () { (extras(row),) },
    ..if row.marks != () { (marks(row.marks),) },
  )
  // A number or two under another block's heading are an aside.
  if part.title == "" and count <= 2 and rows.all(row => row.extras == () and row.beside == ()) {
    return rows.map(row => [#caption(prose(row.name)) #score(row) #marks(row.marks)]).join(h(1.2em))
  }
  panels((1fr,) * columns, rows.map(tile), align: center, inset: (x: 0.25em, y: 0.6em))
}

#let drawers = (
  long-bars: long-bars, bars: short-bars, compact: short-bars, ladder: ladder, entries: entries,
  computed: tiles, texts: texts, counters: short-bars, actions: actions, run: run, totals: totals,
)

#let part-of-sheet(part) = {
  if part.title == "" { v(0.3em) } else { title(part.title, aside: part.aside) }
  if part.clusters != () or part.style == "texts" { drawers.at(part.style)(part) }
  if part.style not in ("entries", "actions") {
    for row in rows-of(part).filter(row => row.note != "") { small-print(prose(row.name + ": " + row.note)) }
  }
  if part.quiet != () {
    small-print(emph(prose(part.quiet-title + ": ")) + part.quiet.map(each => box(prose(each))).join(", "))
  }
  if part.remark != "" { small-print(emph(prose(part.remark))) }
}

#let legend = if data.legend != () {
  let meanings = data.legend.map(pair => mark(..pair)).join(h(1.2em))
  block(above: 0.9em, width: 100%, align(right, text(size: 0.85em, meanings)))
}

// Whatever is left of the last page is ruled for writing on.
#let ruled-lines = block(height: 1fr, width: 100%, above: 0pt, layout(room => {
  for index in range(int(room.height / 20pt)) {
    place(dy: (index + 1) * 20pt, line(length: 100%, stroke: 0.3pt + luma(200)))
  }
}))

// The page

#set document(title: data.name, date: none)
#set text(font: data.fonts, size: if card { 13pt } else { 10.5pt }, fill: paint.ink, number-type: "lining")
#set par(leading: 0.5em)
#set page(..if card {
  (
    width: if data.second-column > 0 { 780pt } else { 400pt }, height: auto, margin: (x: 24pt, top: 27pt, bottom: 24pt), fill: paint.paper,
    background: {
      place(center + horizon, rect(width: 100% - 14pt, height: 100% - 14pt, radius: 7pt, stroke: 1pt + paint.accent))
      place(center + horizon, rect(width: 100% - 20pt, height: 100% - 20pt, radius: 4.5pt, stroke: hairline))
    },
  )
} else {
  (
    paper: "a4", margin: (x: 18mm, y: 15mm),
    footer: context if counter(page).final().first() > 1 {
      set text(size: 0.75em, fill: paint.soft)
      grid(columns: (1fr, auto), column-gutter: 1em, fitted(data.name), counter(page).display("1 / 1", both: true))
    },
  )
})

#let parts(blocks) = for part in blocks { part-of-sheet(part) }
#if data.second-column > 0 {
  grid(
    columns: (1fr, 1fr), column-gutter: 28pt,
    masthead + vitals + parts(data.blocks.slice(0, data.second-column)),
    parts(data.blocks.slice(data.second-column)),
  )
} else { masthead + vitals + parts(data.blocks) }
#legend
#if data.notes != "" or not card {
  title("Notes")
  if data.notes != "" { block(text(size: 0.95em, prose(data.notes))) }
}
#if not card { ruled-lines }
#if data.left-out != "" { block(above: 1em, text(size: 0.9em, style: "italic", fill: paint.accent, prose(data.left-out))) }
#block(above: 1.5em, breakable: false, text(size: 0.65em, fill: paint.soft, grid(
  columns: (1fr, auto), column-gutter: 2em, align: bottom,
  wrapped(data.credit), text(size: 1.3em, caption("Charsmith")),
)))
