// Draws the report in the element "data". Text from files enters the page as
// text nodes only.
'use strict';

const report = JSON.parse(document.getElementById('data').textContent);
const $ = (id) => document.getElementById(id);

const DIVERGING = [[33, 102, 172], [146, 197, 222], [247, 247, 247], [244, 165, 130], [178, 24, 43]];
const SEQUENTIAL = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
const MATCH = [214, 218, 222];
const NOT_FINITE = [255, 0, 255];
const PANELS = ['expected', 'actual', 'error'];
const NO_DIMENSION = -1;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function row(cells, onChoose, tag = 'td') {
  const node = element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  if (onChoose) {
    node.tabIndex = 0;
    node.onclick = onChoose;
    node.onkeydown = (event) => event.key === 'Enter' && onChoose();
  }
  return node;
}

const indexText = (index) => `(${index.join(', ')})`;

function short(value) {
  if (typeof value !== 'number') return value ?? '-';
  const rounded = Number(value.toPrecision(3));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-3 || size >= 1e6) ? rounded.toExponential() : String(rounded);
}

// A complex number is drawn as its modulus.
function toNumber(text) {
  if (text[0] === '(') return Math.hypot(...text.slice(1, -1).split(',').map(Number));
  return text === 'true' ? 1 : text === 'false' ? 0 : Number(text);
}

// Maps [low, high] to the colours of `stops`.
class ColourScale {
  constructor(stops, low, high, transform = (x) => x) {
    Object.assign(this, {stops, low, high, transform});
  }

  colour(value) {
    if (!Number.isFinite(value)) return NOT_FINITE;
    const [at, low, high] = [value, this.low, this.high].map((x) => this.transform(x) / 2);
    const share = high > low ? Math.min(Math.max((at - low) / (high - low), 0), 1) : 0.5;
    const place = share * (this.stops.length - 1);
    const stop = Math.min(Math.floor(place), this.stops.length - 2);
    return this.stops[stop].map((from, i) => from + (this.stops[stop + 1][i] - from) * (place - stop));
  }

  legend() {
    const ramp = element('span', {className: 'ramp'});
    ramp.style.background = `linear-gradient(to right, ${this.stops.map((stop) => `rgb(${stop})`)})`;
    return [short(this.low), ramp, short(this.high)];
  }
}

// Follows the expected values, so that garbage in actual cannot wash them out.
function valueScale(expected, actual) {
  const finite = (values) => values.filter(Number.isFinite).sort();
  let values = finite(expected);
  if (values[0] === values.at(-1)) values = finite(Float64Array.from([...expected, ...actual]));
  const [low = 0, high = 0] = [values[0], values.at(-1)];
  const reach = Math.max(-low, high);
  return low < 0 && high > 0 ? new ColourScale(DIVERGING, -reach, reach) : new ColourScale(SEQUENTIAL, low, high);
}

// Linear up to the size of noise, which stays faint, and logarithmic beyond.
function errorScale(errors, marks, noise) {
  const sizes = errors.filter((error, i) => marks[i] === '1' && Number.isFinite(error) && error !== 0).map(Math.abs).sort();
  const knee = Math.max(noise || (sizes[0] ?? 1) / 4, (sizes.at(-1) ?? 0) * 1e-8);
  const reach = Math.max(sizes.at(-1) ?? 0, noise * 30) || 1;
  return new ColourScale(DIVERGING, -reach, reach, (x) => Math.asinh(x / knee));
}

// A box of the arrays, cut into cells. `cell` below is an index among those.
class HeatMap {
  constructor(data) {
    const fields = (text) => text.split('|').slice(0, -1);
    this.origin = data.origin;
    this.extents = data.extents;
    this.cellExtents = data.cell_extents;
    this.counts = data.extents.map((extent, d) => Math.ceil(extent / data.cell_extents[d]));
    this.marks = data.marks;
    this.noise = data.noise;
    this.offsets = fields(data.offsets);
    const expected = fields(data.expected);
    const actual = fields(data.actual).map((text, i) => text || expected[i]);
    this.texts = {expected, actual, error: fields(data.errors).map((text) => text || '0')};
    this.values = {};
    for (const panel of PANELS) this.values[panel] = Float64Array.from(this.texts[panel], toNumber);
    const scale = valueScale(this.values.expected, this.values.actual);
    this.scales = {expected: scale, actual: scale, error: errorScale(this.values.error, this.marks, data.noise)};
  }

  position(cell) {
    return cell.reduce((position, at, d) => position * this.counts[d] + at, 0);
  }

  cellOf(index) {
    return index.map((at, d) => Math.floor((at - this.origin[d]) / this.cellExtents[d]));
  }

  contains(index) {
    return index.every((at, d) => at >= this.origin[d] && at < this.origin[d] + this.extents[d]);
  }

  // The index of the element that stands for `cell`.
  indexOf(cell) {
    let offset = Number(this.offsets[this.position(cell)]);
    const index = [];
    for (let d = cell.length - 1; d >= 0; --d) {
      index[d] = this.origin[d] + cell[d] * this.cellExtents[d] + (offset % this.cellExtents[d]);
      offset = Math.floor(offset / this.cellExtents[d]);
    }
    return index;
  }

  // The indices along dimension `d` of the cells `first` to `last`.
  rangeText(d, first, last = first) {
    const start = this.origin[d] + first * this.cellExtents[d];
    const end = this.origin[d] + Math.min((last + 1) * this.cellExtents[d], this.extents[d]) - 1;
    return start === end ? `${start}` : `${start} to ${end}`;
  }

  colour(panel, position) {
    if (panel === 'error' && this.marks[position] === '0') return MATCH;
    return this.scales[panel].colour(this.values[panel][position]);
  }
}

// Shows one plane of an entry's heat maps, and the values at a cursor.
class Viewer {
  constructor(entry) {
    this.maps = entry.maps.map((data) => new HeatMap(data));
    const extents = this.maps[0].extents;
    const long = [...extents.keys()].filter((d) => extents[d] > 1);
    this.down = long.at(-2) ?? NO_DIMENSION;
    this.across = long.at(-1) ?? NO_DIMENSION;
    for (const panel of PANELS) $(panel).onmousemove = (event) => this.point(event);
    this.show(this.maps[0], entry.worst[0]?.index);
  }

  // Puts the cursor at `index`, in the finest map that has it.
  visit(index) {
    this.show(this.maps.findLast((map) => map.contains(index)), index);
  }

  show(map, index) {
    this.map = map;
    this.cursor = map.cellOf(index && map.contains(index) ? index : map.origin);
    this.layOut();
  }

  layOut() {
    const dimensions = [...this.map.counts.keys()];
    const fixed = dimensions.filter((d) => d !== this.down && d !== this.across && this.map.counts[d] > 1);
    $('controls').replaceChildren(
        ...(this.maps.length > 1 ? [this.mapChoice()] : []),
        ...(dimensions.length > 1 ? [this.axisChoice('Rows', 'down', 'across'), this.axisChoice('Columns', 'across', 'down')] : []),
        ...fixed.map((d) => this.slider(d)));
    this.paint();
  }

  mapChoice() {
    const select = element('select', {id: 'view'}, new Option('whole array'), new Option('around the worst element'));
    select.selectedIndex = this.maps.indexOf(this.map);
    select.onchange = () => {
      const map = this.maps[select.selectedIndex];
      const centre = map.origin.map((start, d) => start + Math.floor(map.extents[d] / 2));
      const index = this.map.indexOf(this.cursor);
      this.show(map, map.contains(index) ? index : centre);
    };
    return element('label', {}, 'View', select);
  }

  axisChoice(title, axis, other) {
    const options = this.maps[0].extents.map((extent, d) => new Option(`dimension ${d} (${extent})`, d));
    const select = element('select', {id: axis}, new Option('none', NO_DIMENSION), ...options);
    select.value = this[axis];
    select.onchange = () => {
      if (Number(select.value) === this[other]) this[other] = this[axis];
      this[axis] = Number(select.value);
      this.layOut();
    };
    return element('label', {}, title, select);
  }

  slider(d) {
    const input = element('input', {id: `index${d}`, type: 'range', max: this.map.counts[d] - 1});
    input.value = this.cursor[d];
    const output = element('output', {}, this.map.rangeText(d, this.cursor[d]));
    input.oninput = () => {
      this.cursor[d] = Number(input.value);
      output.textContent = this.map.rangeText(d, this.cursor[d]);
      this.paint();
    };
    return element('label', {}, `Dimension ${d}`, input, output);
  }

  // The rows and columns of the picture. A long line of cells is folded.
  get grid() {
    const rows = this.map.counts[this.down] ?? 1;
    const columns = this.map.counts[this.across] ?? 1;
    if (rows > 1 || columns <= 64) return {rows, columns, folded: false};
    const width = 2 ** Math.ceil(Math.log2(columns) / 2);
    return {rows: Math.ceil(columns / width), columns: width, folded: true};
  }

  // The cell at a place in the picture, or null past the end of a folded line.
  cellAt({columns, folded}, y, x) {
    const cell = [...this.cursor];
    if (this.across !== NO_DIMENSION) cell[this.across] = folded ? y * columns + x : x;
    if (this.down !== NO_DIMENSION && !folded) cell[this.down] = y;
    return cell[this.across] >= this.map.counts[this.across] ? null : cell;
  }

  // Renders the plane with a pixel for each cell.
  paint() {
    const grid = this.grid;
    this.images = {};
    for (const panel of PANELS) {
      const pixels = new ImageData(grid.columns, grid.rows);
      for (let i = 0; i < grid.rows * grid.columns; ++i) {
        const cell = this.cellAt(grid, Math.floor(i / grid.columns), i % grid.columns);
        if (cell) pixels.data.set([...this.map.colour(panel, this.map.position(cell)), 255], 4 * i);
      }
      this.images[panel] = element('canvas', {width: grid.columns, height: grid.rows});
      this.images[panel].getContext('2d').putImageData(pixels, 0, 0);
      $(panel).nextElementSibling.replaceChildren(...this.map.scales[panel].legend());
    }
    $('plane').textContent = this.caption(grid);
    this.draw();
  }

  caption(grid) {
    const {map} = this;
    const along = (title, d) => d === NO_DIMENSION ? '' : `${title}: dimension ${d}, ${map.rangeText(d, 0, map.counts[d] - 1)}. `;
    const isCoarse = map.cellExtents.some((extent) => extent > 1);
    return along('Down', this.down) + along('Across', this.across) +
        (grid.folded ? `Folded into rows of ${grid.columns} cells. ` : '') +
        (isCoarse ? `Each cell shows the worst of ${map.cellExtents.join(' \u00d7 ')} elements. ` : '') +
        'Errors are red where actual is higher and blue where it is lower, on a logarithmic scale. ' +
        (map.noise > 0 ? `Those below ${short(map.noise)}, the size of rounding noise, are nearly white. ` : '') +
        'Grey is within the tolerance; magenta is NaN or infinite.';
  }

  // Scales the pictures to the canvases and marks the cursor.
  draw() {
    const {rows, columns, folded} = this.grid;
    const along = this.cursor[this.across] ?? 0;
    const [y, x] = folded ? [Math.floor(along / columns), along % columns] : [this.cursor[this.down] ?? 0, along];
    for (const panel of PANELS) {
      const canvas = $(panel);
      canvas.width = Math.min(Math.max(768, columns), 8192);
      canvas.height = Math.round(canvas.width * Math.min(Math.max(rows / columns, 0.15), 1));
      const [width, height] = [canvas.width / columns, canvas.height / rows];
      const context = canvas.getContext('2d');
      context.imageSmoothingEnabled = width < 1 || height < 1;
      context.drawImage(this.images[panel], 0, 0, canvas.width, canvas.height);
      for (const [colour, lineWidth] of [['#fff', 6], ['#000', 3]]) {
        Object.assign(context, {strokeStyle: colour, lineWidth});
        context.strokeRect(x * width - 2, y * height - 2, width + 4, height + 4);
      }
    }
    const position = this.map.position(this.cursor);
    $('readout').textContent = [
      indexText(this.map.indexOf(this.cursor)),
      ...PANELS.map((panel) => `${panel} ${this.map.texts[panel][position]}`),
      this.map.marks[position] === '1' ? 'mismatch' : 'match',
    ].join('   ');
  }

  point(event) {
    const grid = this.grid;
    const box = event.target.getBoundingClientRect();
    const place = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
    const y = place((event.clientY - box.top) / box.height, grid.rows);
    const x = place((event.clientX - box.left) / box.width, grid.columns);
    this.cursor = this.cellAt(grid, y, x) ?? this.cursor;
    this.draw();
  }
}

function table(title, id, rows) {
  return element('section', {}, element('h3', {}, title), element('table', {id}, ...rows));
}

function tables(entry, viewer) {
  const sections = [];
  if (entry.worst.length > 0) {
    const rows = entry.worst.map((worst) => row(
        [indexText(worst.index), worst.expected, worst.actual, short(worst.abs_error), short(worst.rel_error)],
        viewer && (() => viewer.visit(worst.index))));
    sections.push(table('Worst elements', 'worst', [row(['index', 'expected', 'actual', 'abs error', 'rel error'], null, 'th'), ...rows]));
  }
  if (entry.histogram.length > 0) {
    const tallest = Math.max(...entry.histogram.map((bin) => bin.count));
    sections.push(table('Mismatches by absolute error', 'histogram', entry.histogram.map((bin) => {
      const bar = element('div', {className: 'bar'});
      bar.style.width = `${Math.ceil(140 * bin.count / tallest)}px`;
      return row([bin.range, bin.count, bar]);
    })));
  }
  if (entry.max_abs_error) {
    sections.push(table('Largest errors', 'largest', [
      row(['abs', short(entry.max_abs_error)]), row(['rel', short(entry.max_rel_error)]), row(['ulps', short(entry.max_ulps)])]));
    const passing = entry.passing_tolerance;
    sections.push(table('Whole array', 'whole', [
      row(['relative L2 error', short(entry.relative_l2_error)]),
      row(['cosine', entry.cosine?.toFixed(8) ?? '-']),
      row(['signal-to-noise ratio', `${short(entry.snr_db)} dB`]),
      ...(passing ? [row(['tolerance that would pass', `atol ${passing.atol} + rtol ${passing.rtol}`])] : [])]));
  }
  return sections;
}

function note(entry) {
  if (entry.reshape) return entry.reshape;
  if (entry.maps.length > 0 || entry.mismatches === 0) return '';
  return 'Only the first entries that differ have pictures. Compare this one alone to see it.';
}

function showEntry(number) {
  const entry = report.entries[number];
  [...$('entries').children].forEach((node, i) => node.classList.toggle('chosen', i === number));
  $('heading').textContent = `${entry.name} ${entry.shapes}: ${entry.summary}`.trim();
  $('causes').replaceChildren(...entry.causes.map(
      (cause) => element('p', {className: 'cause'}, element('b', {}, `Cause (${cause.kind}): `), `${cause.text}.`)));
  $('pictures').hidden = entry.maps.length === 0;
  $('note').textContent = note(entry);
  $('tables').replaceChildren(...tables(entry, entry.maps.length > 0 ? new Viewer(entry) : null));
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS($('chart').namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// The relative error of each entry in turn, on a logarithmic scale.
function drawChart() {
  const {step, bars} = report.chart;
  const sizes = bars.map((bar) => bar.error).filter((error) => error > 0 && error !== 'inf').map(Math.log10);
  const high = Math.ceil(Math.max(...sizes, sizes.length ? -Infinity : 0));
  const low = Math.max(Math.floor(Math.min(...sizes, high) - 0.3), high - 20);
  const [left, top, bottom] = [48, 20, 152];
  const width = ($('chart').clientWidth - left) / bars.length;
  const y = (decades) => bottom - (bottom - top) * Math.max(decades - low, 0) / (high - low);
  const parts = [];
  for (let decade = high; decade >= low; decade -= Math.ceil((high - low) / 6)) {
    parts.push(shape('line', {x1: left, x2: '100%', y1: y(decade), y2: y(decade)}),
               shape('text', {x: left - 6, y: y(decade) + 4, 'text-anchor': 'end'}, short(10 ** decade)));
  }
  bars.forEach(({error, severity}, i) => {
    const x = left + i * width;
    const peak = Math.min(error === 'inf' ? top : y(Math.log10(error)), bottom - 2);
    const listed = report.entries.findIndex((entry) => Math.floor(entry.number / step) === i);
    const name = step === 1 ? report.entries[listed].name : `entries ${i * step + 1} to ${Math.min((i + 1) * step, report.count)}`;
    const target = shape('rect', {class: 'target', x, width, y: top, height: bottom - top}, shape('title', {}, `${name}: ${short(error)}`));
    if (listed >= 0) target.onclick = () => choose(listed);
    parts.push(shape('rect', {class: `severity${severity}`, x, width: width > 4 ? width * 0.8 : width, y: peak, height: bottom - peak}), target);
  });
  if (report.first !== null) {
    const x = left + (Math.floor(report.first / step) + (width > 4 ? 0.4 : 0.5)) * width;
    const isLate = report.first > report.count / 2;
    parts.push(shape('text', {class: 'first', x: x + (isLate ? 5 : -5), y: 12, 'text-anchor': isLate ? 'end' : 'start'},
                     isLate ? 'first divergence \u25bc' : '\u25bc first divergence'));
  }
  parts.push(shape('text', {x: left, y: 166}, 'entry 1'), shape('text', {x: '100%', y: 166, 'text-anchor': 'end'}, `entry ${report.count}`));
  $('chart').replaceChildren(...parts);
  $('chart-note').textContent = `Relative L2 error ${step === 1 ? 'of each entry' : `of the worst of each ${step} entries`}. ` +
      'Green passes, grey is rounding noise, and red is neither. A NaN, a missing entry or another shape fills the height.' +
      (report.entries.length < report.count ? ` The list has ${report.entries.length} of the ${report.count} entries, those that differ first.` : '');
}

function choose(i) {
  showEntry(i);
  $('listing').scrollTop = $('entries').children[i].offsetTop - 60;
}

function showReport() {
  const isList = report.count > 1;
  const isNoise = report.entries.every((entry) => entry.equal || (entry.is_noise && !entry.reshape));
  $('verdict').textContent = (report.equal ? 'Equal' : isNoise ? 'Different, only by rounding noise' : 'Different') + (isList ? `: ${report.totals}` : '');
  $('verdict').className = report.equal ? 'good' : 'bad';
  $('sides').textContent = [['Expected', report.expected], ['Actual', report.actual], ['Tolerance', report.tolerance]]
      .filter(([, text]) => text).map((pair) => pair.join(': ')).join(' \u00b7 ');
  $('listing').hidden = $('overview').hidden = !isList;
  $('divergence').textContent = report.divergence;
  report.entries.forEach((entry, i) => {
    const className = entry.equal ? 'good' : entry.is_noise ? 'noise' : 'bad';
    const summary = element('span', {className}, entry.summary);
    const kinds = entry.is_noise ? '' : entry.causes.map((cause) => cause.kind).join(', ');
    $('entries').append(row([entry.name, entry.shapes, short(entry.relative_l2_error), summary, kinds], () => showEntry(i)));
  });
  if (isList) {
    drawChart();
    window.onresize = drawChart;
  }
  choose(Math.max(report.entries.findIndex((entry) => report.first === null ? !entry.equal : entry.number === report.first), 0));
}

showReport();
