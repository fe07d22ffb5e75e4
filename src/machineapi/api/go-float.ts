const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** The decimal number in a string. Go's `strconv.ParseFloat` takes neither spaces nor an empty string, as `Number` does. */
export function parseGoFloat(text: string): number | undefined {
  return DECIMAL.test(text) ? Number(text) : undefined;
}
