// The tables and boxes of a sheet and of a key. shelves.jinja calls these functions.

#import "page.typ": *

// In ems, so that it follows the type of a `tight` sheet.
#let box-height = writing-height / 10pt * 1em

// Arrangement

// For a sheet that this makes a page shorter.
#let tight(body) = {
  set page(margin: (top: 12mm, bottom: 16mm))
  set text(9pt)
  body
}

#let section(body) = block(above: 1.1em, below: 1.2em, width: 100%, body)

// Each item is a width, where it stands beside a taller one, and a body.
#let shelf(gap, breakable, ..items) = {
  let items = items.pos()
  if items.len() == 1 {
    return block(width: items.first().first(), breakable: breakable, items.first().last())
  }
  block(width: 100%, breakable: breakable, grid(
    columns: items.map(item => item.first()),
    column-gutter: gap,
    align: items.map(item => item.at(1) + left),
    ..items.map(item => item.last()),
  ))
}

#let pile(gap, title: none, minor: false, ..shelves) = {
  if title != none {
    block(below: .5em, sticky: true, if minor { text(.9em, quiet, title) } else { strong(title) })
  }
  for (index, shelf) in shelves.pos().enumerate() {
    if index > 0 { v(gap, weak: true) }
    shelf
  }
}

// Text

#let small-headings(body) = context {
  let size = text.size
  show heading.where(level: 2): it => block(above: 1em, below: .55em, sticky: true, {
    text(size, accent, weight: "bold", it.body)
  })
  body
}

#let lead-in(body) = block(sticky: true, above: 1.2em, width: 100%, small-headings(body))

#let run-in(title, body) = lead-in[#text(accent, strong(title)) #h(.6em) #body]

#let rules(body) = {
  set list(spacing: .6em, indent: 0em)
  small-headings(body)
}

// Fills what is left of the last page, if that is enough to calculate on.
#let rough-work(title) = block(height: 1fr, width: 100%, above: 1.4em, layout(room => {
  if room.height > 3cm {
    block(width: 100%, height: room.height, stroke: hairline, inset: .7em, text(.9em, quiet, title))
  }
}))

// Tables and fields

#let points-fill = rgb("#eaf1fb")

// An entry is its content, or a style and its content.
#let styled(entry, cell) = if type(entry) == content { entry } else {
  let (style, body) = entry
  if style == "points" { cell(fill: points-fill, text(accent, body)) }
  else if style == "rate" { cell(fill: points-fill, text(.9em, accent, body)) }
  else if style == "uncounted" { text(rgb("#7c8696"), body) }
  else { cell(fill: fill-of(style), body) }
}

// `height` is a row's, in boxes.
#let ruled(columns, height, header, entries) = table(
  columns: columns, rows: (auto, if height == auto { auto } else { height * box-height }),
  stroke: rule, inset: (x: .15em, y: .42em),
  align: center + horizon,
  table.header(..header.map(name => table.cell(fill: tint, text(.9em, name)))),
  ..entries.map(entry => styled(entry, table.cell)),
)

#let field(
  name, columns, entries,
  width: auto, sign: none, boxes: false, array: false, flush: false, points: none,
) = {
  let body = grid(
    columns: (if boxes { 1fr } else { auto },) * columns,
    align: center + horizon,
    ..if boxes { (rows: box-height, stroke: rule) } else { (inset: (x: .3em, y: .28em)) },
    ..entries.map(entry => styled(entry, grid.cell)),
  )
  if array {
    body = block(
      stroke: (x: .7pt + ink), radius: 3pt, inset: (x: 1mm, y: .5mm * int(boxes)), body,
    )
  }
  let name = if sign == none [#name:] else [#name#sym.space.nobreak#sign]
  if not boxes {
    let worth = if points != none {
      box(fill: points-fill, outset: (y: .28em), inset: (x: .3em), text(accent, points))
    }
    return grid(columns: 3, column-gutter: (if array { .35em } else { .1em }, .4em), align: horizon, name, body, worth)
  }
  grid(
    columns: (if flush { 1fr } else { auto }, width),
    column-gutter: .35em, align: (right + horizon, horizon), name, body,
  )
}
