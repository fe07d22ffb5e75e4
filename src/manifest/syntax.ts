// Kubernetes' rules for names and labels (k8s.io/apimachinery pkg/util/validation). Lengths are tested
// before patterns, so that no pattern sees a long string.

const DNS_LABEL = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;
const DNS_SUBDOMAIN = /^[a-z0-9]+(?:(?:\.|-+)[a-z0-9]+)*$/;
const LABEL_WORD = /^[A-Za-z0-9](?:[-A-Za-z0-9_.]*[A-Za-z0-9])?$/;

export function isDnsLabel(text: string): boolean {
  return text.length <= 63 && DNS_LABEL.test(text);
}

export function isDnsSubdomain(text: string): boolean {
  return text.length <= 253 && DNS_SUBDOMAIN.test(text);
}

/** A label key, which Kubernetes calls a qualified name: an optional DNS prefix and a slash, then a word. */
export function isLabelKey(text: string): boolean {
  const slash = text.indexOf('/');
  const word = text.slice(slash + 1);
  return word !== '' && isLabelValue(word) && (slash < 0 || isDnsSubdomain(text.slice(0, slash)));
}

export function isLabelValue(text: string): boolean {
  return text === '' || (text.length <= 63 && LABEL_WORD.test(text));
}
