/** What the command line asked for. A suite ignores what does not apply to it. */
export interface Options {
  /** Fewer and shorter runs, for a rough answer. */
  quick: boolean;
  drivers: string[];
  scenes: string[];
  /** Numbers of characters. */
  counts: number[];
  /** The file for the scene called "level". */
  level: string;
  seed: number;
}

/** A headline figure, and the most that it may be. */
export interface Target {
  name: string;
  value: number;
  atMost: number;
  unit: string;
}

export interface Chart {
  title: string;
  bars: { label: string; value: number }[];
}

export interface Report {
  /** Every measurement, as a table whose headings are the keys. */
  rows: Record<string, string | number>[];
  targets: Target[];
  chart?: Chart;
}

/** One file in suites/, and one line in the list in main.ts. */
export interface Suite {
  name: string;
  /** One line that says what is measured. */
  about: string;
  run(options: Options): Promise<Report>;
}
