// The sheet's data and colours, and the pieces of text and the shapes that its parts are made of.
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
