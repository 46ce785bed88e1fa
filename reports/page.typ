// The look of a PDF: what page.css is to a web page. pdf.jinja calls these functions.

#let ink = rgb("#1c2430")
#let quiet = rgb("#566173")
#let accent = rgb("#1d4f91")
#let tint = rgb("#f3f5f8")
#let alarm = rgb("#a4160d")
#let rule = .5pt + rgb("#9aa5b5")
#let hairline = .4pt + rgb("#d5dae2")
#let writing-height = 8mm

// The fill and the ink of each style of entry.
#let styles = (
  given: (tint, quiet),
  unasked: (rgb("#e9ecf0"), ink),
  follow_through: (rgb("#e8f0fc"), rgb("#17447e")),
  wrong: (rgb("#fde5e3"), alarm),
  missing: (rgb("#fff5d9"), rgb("#6d5200")),
  unreadable: (rgb("#efe6fb"), rgb("#55308f")),
)

// Pages

#let dotted(items) = items.join[ · ]

#let footer(about, number) = text(8pt, quiet, grid(
  columns: (1fr, auto), column-gutter: 2em, about, number,
))

// The whole file. Only a class's keys are not `full-size`.
#let booklet(size, full-size, body) = {
  set document(date: none)
  let margin = if full-size { 16mm } else { 12mm }
  set page(size, margin: (x: 17mm, top: margin, bottom: margin + 4mm))
  let type-size = if full-size { 10pt } else { 9pt }
  set text(type-size, ink, font: ("New Computer Modern", "Libertinus Serif"))
  set par(leading: .6em, spacing: .9em)
  set list(spacing: .7em, indent: .2em)
  show heading: set text(type-size)
  show heading: set block(above: 1.3em, below: .7em)
  show heading.where(level: 1): set text(1.7 * type-size)
  show heading.where(level: 2): set text(if full-size { 1.2 } else { 1 } * type-size, accent)
  show heading.where(level: 4): set text(.9 * type-size, quiet)
  body
}

#let masthead(logo, letterhead, title, kind, details) = block(
  width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: .8em), sticky: true,
  {
    let lines = text(9pt, quiet, letterhead.join(linebreak(), default: []))
    if logo != none {
      set image(height: 12mm, fit: "contain")
      let sized = context box(width: calc.min(measure(logo).width, 6cm), logo)
      grid(columns: 2, column-gutter: 1em, align: horizon, sized, lines)
    } else if letterhead != () { block(lines) }
    block(above: 1.3em, below: 0pt, text(8pt, accent, tracking: .08em, strong(upper(kind))))
    show heading: set block(above: 7pt, below: 8pt)
    heading(level: 1, title)
    if details != () { text(quiet, dotted(details)) }
  },
)

#let key-head(letterhead, title, kind, details) = block(
  width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: .7em), sticky: true,
  {
    if letterhead != () { block(text(quiet, dotted(letterhead))) }
    [#text(11pt, strong(dotted((title, ..details)))) #h(1fr) #text(accent, strong(upper(kind)))]
  },
)

// One document: the file's `index`-th.
#let paper(
  index, full-size, logo, title, kind, details, body, lang: "en", name: "", letterhead: (),
) = {
  set text(lang: lang)
  set document(title: name) if index == 0
  let (first, last) = ("first", "last").map(end => label(end + str(index)))
  set page(footer: context {
    let before = locate(first).page() - 1
    let number = [#(here().page() - before) / #(locate(last).page() - before)]
    footer(dotted((title, ..details)), number)
  })
  [#metadata(none)#first]
  if full-size { masthead(logo, letterhead, title, kind, details) }
  else { key-head(letterhead, title, kind, details) }
  body
  [#metadata(none)#last]
}

// Arrangement

// Shrinks what cannot be broken, if it is wider than the line.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width <= room.width { return body }
  scale(room.width / width * 100%, reflow: true, box(width: width, body))
})

#let aside(body) = metadata(body)

#let with-aside(body, width: 7.2cm) = {
  let asides = body.at("children", default: ()).filter(child => child.func() == metadata)
  if asides == () { return body }
  block(above: 1.3em, grid(
    columns: (1fr, width),
    column-gutter: 1.5em,
    body.children.filter(child => child.func() != metadata).join(),
    asides.map(each => each.value).join(),
  ))
}

#let side-by-side(level: top, ..items) = if items.pos() != () {
  block(above: 1.2em, below: .6em, items.pos().map(item => {
    if item.func() != box { return item }
    box(item, baseline: level, inset: (bottom: .5em)) + h(2em, weak: true) + sym.zws
  }).join())
}

// Text

#let remark(body) = text(.93em, quiet, body)
#let score(name, value) = block(above: 1.2em, below: 1em, text(14pt)[#name: #strong(value)])

#let callout(colour, fill, title, body) = block(
  width: 100%, fill: fill, stroke: (left: 2.5pt + colour), inset: (x: 1em, y: .9em),
  block(sticky: true, strong(title)) + body,
)
#let notice = callout.with(rgb("#c98a00"), rgb("#fff8e5"))
#let mistake = callout.with(alarm, tint)

#let correction(should-be, right, you-wrote, written) = grid(
  columns: (auto, 1fr), column-gutter: 1em, row-gutter: .7em, align: horizon,
  remark(should-be), right, remark(you-wrote), text(alarm, written),
)

// Each line is a depth and a text. A rule runs down beside the body of each loop and condition.
#let algorithm(..lines) = block(
  fill: tint, radius: 3pt, inset: (x: 1.1em, y: .6em), breakable: lines.pos().len() > 20,
  stack(..lines.pos().map(((depth, body)) => {
    let line = block(inset: (y: .36em), par(hanging-indent: 1.2em, body))
    for _ in range(depth) {
      line = pad(left: .3em, block(stroke: (left: rule), inset: (left: 1.2em), line))
    }
    line
  })),
)

#let name-line(name, id, student) = {
  let on-rule(body) = block(width: 100%, stroke: (bottom: rule), outset: (bottom: 3pt), body)
  block(above: 9mm, below: 1.2em, grid(
    columns: (auto, 3fr, auto, 2fr), column-gutter: (.6em, 1.5em, .6em), align: bottom,
    name, on-rule[], id, on-rule(student),
  ))
}

// Working

#let chapter(title) = block(
  width: 100%, above: 1.7em, below: .8em, sticky: true,
  stroke: (bottom: hairline), inset: (bottom: .5em), heading(level: 2, title),
)

// A formula reaches into most of the leading around it. With the usual one, fractions would touch.
#let part(formula) = box({ set par(leading: .05em); formula })

#let worked(body) = par(hanging-indent: 1.2em, body)

#let passage(label: none, ..lines) = {
  let (first, ..rest) = lines.pos()
  let margin = if label == none { 0em } else { 3.8em }
  if label != none {
    // Within the first line, the label shares its baseline, however tall a fraction is.
    let hung = h(-margin) + box(width: margin, text(accent, label))
    first = if first.func() == par { worked(hung + first.body) } else { par(hung) + first }
  }
  let is-long = rest.len() > 7 or lines.pos().any(line => line.func() != par)
  block(above: 1.2em, inset: (left: margin), breakable: is-long, {
    set par(spacing: .65em)
    first + rest.join()
  })
}

// Pictures

#let drawing(svg, width, height) = layout(room => {
  let ratio = calc.min(1, room.width / width, 21cm / height)
  image(bytes(svg), format: "svg", width: ratio * width)
})

#let captioned(svg, width, height, caption, indent: 0pt) = box(layout(room => block(
  width: calc.min(calc.max(width, 4cm), room.width),
  drawing(svg, width, height)
    + block(above: .5em, inset: (left: indent), text(8.5pt, quiet, caption)),
)))

#let key(svg, width, height, name) = [#box(
  image(bytes(svg), format: "svg", width: 1em), baseline: .15em,
)~#name#h(.5em)]

// Tables

// `widths` are in ems. Where they pass the line, the type gets smaller, so rows can still break.
#let sized-table(widths, header, cells, stretch: none, ..options) = layout(room => {
  let ratio = calc.min(1, room.width / (widths.sum() * text.size))
  let columns = widths.map(width => width * ratio * text.size)
  if stretch != none and stretch.any(each => each) {
    let spare = (room.width - columns.sum()) / stretch.filter(each => each).len()
    columns = columns.zip(stretch).map(((width, grows)) => {
      width + if grows { calc.min(spare, 1.8cm) } else { 0pt }
    })
  }
  set text(size: ratio * 1em)
  table(
    columns: columns, stroke: rule, inset: (x: .45em, y: .5em), align: right + horizon, ..options,
    table.header(..header.map(name => table.cell(fill: tint, align: center + horizon, name))),
    ..cells,
  )
})

#let titled-table(title, widths, header, cells) = {
  block(below: .6em, sticky: true, strong(title))
  sized-table(widths, header, cells)
}

#let authors-table(header, ..rows) = table(
  columns: header.len(), stroke: rule, table.header(..header.map(strong)), ..rows.pos().flatten(),
)

#let fill-of(style) = styles.at(style, default: (none,)).first()

#let inked((style, body, sign)) = {
  if sign != none {
    let colour = if style == "correct" { rgb("#17703a") } else { styles.at(style).last() }
    body += box(width: 1.2em, align(right, text(colour, font: "DejaVu Sans Mono", sign)))
  }
  if style == "wrong" { body = strong(body) }
  if style in styles { text(styles.at(style).last(), body) } else { body }
}

#let rows(widths, header, entries) = {
  let is-blank = entries.any(entry => entry.first() == "blank")
  sized-table(
    widths,
    header,
    entries.map(entry => {
      let style = entry.first()
      if style in styles { table.cell(fill: fill-of(style), inked(entry)) }
      else if style == "blank" { table.cell(inset: (y: writing-height / 2))[] }
      else { inked(entry) }
    }),
    stretch: entries.slice(0, widths.len()).map(entry => entry.first() != "given"),
  )
}

// A short round stays on one page.
#let round(title, length, body) = block(
  above: 1.4em, width: 100%, breakable: length > 18, heading(level: 3, title) + body,
)

#let boxed(entry, width: 2cm) = if entry.first() in ("blank", "unasked") {
  box(width: width, height: writing-height, stroke: rule, fill: fill-of(entry.first()))
} else {
  box(stroke: rule, fill: fill-of(entry.first()), inset: .5em, inked(entry))
}

#let named(name, body) = grid(columns: 2, column-gutter: .5em, align: horizon, name, body)

#let bracketed(rows, ..options) = box(
  stroke: (x: .7pt + ink), radius: 4pt, inset: (x: .45em, y: .3em),
  grid(columns: rows.first().len(), align: right + horizon, ..options, ..rows.join()),
)

#let matrix(name, rows) = fitted(named([#name $=$], bracketed(rows, gutter: .8em)))

#let field(name, entry, long: false) = named(
  [#name:], boxed(entry, width: if long { 7cm } else { 2cm }),
)

#let array-field(name, rows) = {
  let cell(entry) = {
    let style = entry.first()
    if style == "value" { return pad(.3em, inked(entry)) }
    if style in ("blank", "unasked") { return boxed(entry, width: 15mm) }
    grid.cell(stroke: hairline, fill: fill-of(style), inset: .5em, inked(entry))
  }
  fitted(named([#name $=$], bracketed(rows.map(row => row.map(cell)), gutter: 2.5pt)))
}

#let card(length, label: none, ..fields) = {
  if label != none { heading(level: 4, label) }
  set par(leading: .6em)
  let boxes = fields.pos().map(field => box(field, baseline: horizon))
  block(above: .7em, breakable: length > 20, boxes.join(h(1.4em, weak: true) + sym.zws))
}

#let legend(..verdicts) = block(sticky: true, text(9pt, quiet, verdicts.pos().map(
  ((style, sign, meaning)) => box[#box(
    stroke: rule, fill: fill-of(style), outset: (y: .3em), inset: (right: .6em),
    inked((style, [], sign)),
  ) #meaning],
).join(h(1.2em, weak: true) + sym.zws)))

#let score-table(..cells) = block(breakable: false, table(
  columns: (auto, 1fr, auto), align: (left, left, right),
  inset: (x, _) => (y: .55em, left: if x > 0 { 1.2em } else { 0pt }, right: 0pt),
  stroke: (_, y) => if y > 0 { (top: hairline) },
  ..cells,
))
