// How each style of block is drawn.
#import "style.typ": *

#let rows-of(part) = part.clusters.map(cluster => cluster.rows).flatten()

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
