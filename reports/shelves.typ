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

// For an exam in which a short task can stay on one page without making it longer.
#let whole-tasks(body) = {
  let unbroken = block.with(above: 1.1em, below: 1.2em, width: 100%, breakable: false)
  show <short-statement>: it => unbroken(sticky: true, it.body)
  show <short-tables>: it => unbroken(it.body)
  body
}

#let section(body, kind: <section>) = [#block(above: 1.1em, below: 1.2em, width: 100%, body)#kind]

// Each item is a width, where it stands beside a taller one, and a body.
#let shelf(gap, breakable, ..items) = {
  let items = items.pos()
  if items.len() == 1 {
    return block(width: items.first().first(), breakable: breakable, items.first().last())
  }
  // A grid can go on to the next page, but it lays each item out twice.
  if not breakable {
    return block(width: 100%, breakable: false, stack(dir: ltr, spacing: gap, ..items.map(
      ((width, level, body)) => align(level, block(width: width, align(top, body))),
    )))
  }
  block(width: 100%, grid(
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

// A long text does not go with what follows it, since that would leave much of a page empty.
#let lead-in(body) = context {
  let body = small-headings(body)
  block(sticky: measure(body, width: 17cm).height < 4cm, above: 1.2em, width: 100%, body)
}

#let run-in(title, body) = lead-in[#text(accent, strong(title)) #h(.6em) #body]

#let rules(body) = {
  set list(spacing: .6em, indent: 0em)
  set par(hanging-indent: 1.6em)
  show regex(`\[[\d.,]+ \S+\]`.text): it => box({ set par(hanging-indent: 0pt); it })  // [2 pt]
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

#let ruled(columns, height, header, entries) = table(
  columns: columns, rows: (auto, height),
  stroke: rule, inset: (x: .15em, y: .42em),
  align: center + horizon,
  table.header(..header.map(name => table.cell(fill: tint, text(.9em, name)))),
  ..entries.map(entry => styled(entry, table.cell)),
)

#let in-brackets(inset, body) = block(
  stroke: (x: .7pt + ink), radius: 3pt, inset: (x: 1mm, y: inset), body,
)

#let labelled(name, sign) = if sign == none [#name:] else [#name#sym.space.nobreak#sign]

#let boxes(name, columns, entries, width: auto, sign: none, array: false, flush: false) = {
  let body = grid(
    columns: (1fr,) * columns, rows: box-height, stroke: rule,
    ..entries.map(entry => styled(entry, grid.cell)),
  )
  grid(
    columns: (if flush { 1fr } else { auto }, width),
    column-gutter: .35em, align: (right + horizon, horizon),
    labelled(name, sign), if array { in-brackets(.5mm, body) } else { body },
  )
}

#let values(name, columns, entries, sign: none, array: false, points: none) = {
  let entries = entries.map(entry => styled(entry, (fill: none, body) => body))
  let worth = if points != none {
    box(fill: points-fill, outset: (y: .28em), inset: (x: .3em), text(accent, points))
  }
  if not array { return pad(y: .28em)[#labelled(name, sign) #entries.first() #h(.3em) #worth] }
  let body = grid(columns: columns, rows: 1.25em, align: right + horizon, inset: (x: .3em), ..entries)
  stack(dir: ltr, spacing: .4em, ..(labelled(name, sign), in-brackets(0mm, body), [#worth]).map(
    each => align(horizon, each),
  ))
}
