// Names that are rarer than this appear only when their kind is asked for.
const FEWEST_USES = 5;

// Words with their vectors, which arrive as one signed byte per dimension.
class Vocabulary {
  constructor({ words, counts, kinds, vectors, aliases, greek, method }) {
    Object.assign(this, { words, counts, kinds, greek, method });
    const bytes = atob(vectors);
    this.values = new Int8Array(bytes.length);
    for (let i = 0; i < bytes.length; i++) this.values[i] = bytes.charCodeAt(i);
    this.size = bytes.length / words.length;
    this.lengths = Float32Array.from(words, (_, row) => Math.sqrt(this.dot(row, row)) || 1);
    this.exact = new Map(words.map((word, row) => [readable(word), row]));
    this.loose = new Map();
    for (const [spelling, row] of [...aliases, ...this.exact]) {
      const key = this.looseKey(spelling);
      if (!this.loose.has(key)) this.loose.set(key, row);
    }
  }

  looseKey(term) {
    const plain = term.toLowerCase().normalize("NFKD").replace(/['’]s\b/g, "");
    return plain.replace(/[α-ω]/g, (letter) => this.greek[letter]).replace(/[^\p{L}\p{N}]/gu, "");
  }

  find(term) {
    return this.exact.get(readable(term.trim().toLowerCase())) ?? this.loose.get(this.looseKey(term));
  }

  // Words that start with the term, then those that share the most letter pairs with it.
  suggest(term, limit = 5) {
    const key = this.looseKey(term);
    const pairs = [...key.slice(1)].map((letter, i) => key[i] + letter);
    const scored = [];
    for (const [other, row] of this.loose) {
      const shared = pairs.reduce((sum, pair) => sum + other.includes(pair), 0);
      const score = other.startsWith(key) ? 1 : shared / (Math.max(key.length, other.length) - 1);
      if (score >= 0.5) scored.push([score, row]);
    }
    const rows = scored.sort((a, b) => b[0] - a[0] || this.counts[b[1]] - this.counts[a[1]]).map(([, row]) => row);
    return [...new Set(rows)].slice(0, limit);
  }

  dot(row, other) {
    const { values, size } = this;
    let sum = 0;
    for (let i = row * size, j = other * size, end = i + size; i < end; i++, j++) sum += values[i] * values[j];
    return sum;
  }

  cosines(row) {
    return this.lengths.map((length, other) => this.dot(row, other) / (length * this.lengths[row]));
  }

  // One row gives neighbours. Three give the analogy: the first, minus the second, plus the third.
  nearest(rows, kind, limit) {
    const [b, a, c] = rows.map((row) => this.cosines(row));
    const combine = {
      "3cosadd": (i) => b[i] + c[i] - a[i],
      "3cosmul": (i) => ((b[i] + 1) * (c[i] + 1)) / (2 * a[i] + 2.000004),
    }[this.method];
    const scores = a ? b.map((_, i) => combine(i)) : b;
    return [...scores.keys()]
      .filter((row) => !rows.includes(row) && (kind ? this.kinds[row] === kind : this.counts[row] >= FEWEST_USES))
      .sort((x, y) => scores[y] - scores[x])
      .slice(0, limit)
      .map((row) => ({ word: this.words[row], kind: this.kinds[row] ?? "", score: scores[row], count: this.counts[row] }));
  }
}
