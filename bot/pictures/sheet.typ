// The card and the printed sheet, for any game. Everything that people typed arrives as JSON strings,
// which typst sets as they are: never pass one to `eval`.
#import "style.typ": *
#import "blocks.typ": part-of-sheet, rows-of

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
    caption(fitted(each.name, least: 0.65)),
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
