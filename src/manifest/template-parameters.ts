// The parameters of an OpenShift Template, as `oc process` fills them in (openshift/library-go pkg/template/templateprocessing).
import { Json, at, isMap, listAt, stringAt } from './json';
import { Manifest } from './manifest';
import { SECRET_AS_TEXT } from './secret';

const REFERENCE = /\$\{(\w+)\}/g;
/** It stands for a whole value, which is read as JSON if it can be. */
const VALUE_REFERENCE = /^\$\{\{(\w+)\}\}$/;

/** Fills the parameters' defaults into a value. A parameter stays as it is written if it has no default, or if a Secret holds it. */
export function withParameters(template: Manifest): (value: Json | undefined) => Json | undefined {
  const secret = secretParametersOf(template);
  const defaults = new Map(listAt(template, 'parameters').map(parameter => [stringAt(parameter, 'name'), stringAt(parameter, 'value') || undefined]));
  const valueOf = (name: string): string | undefined => secret.has(name) ? undefined : defaults.get(name);
  const fillText = (text: string): string => text.replace(REFERENCE, (reference, name) => valueOf(name) ?? reference);

  const fill = (value: Json | undefined): Json | undefined => {
    if (Array.isArray(value)) return value.map(item => fill(item)!);
    if (isMap(value)) return Object.fromEntries(Object.entries(value).map(([key, child]) => [fillText(key), fill(child)]));
    if (typeof value !== 'string') return value;
    const whole = valueOf(VALUE_REFERENCE.exec(value)?.[1] ?? '');
    return whole === undefined ? fillText(value) : asJson(whole);
  };
  return fill;
}

/** The names of the parameters that go into the values of a Secret. */
export function secretParametersOf(template: Manifest): Set<string> {
  const payloads = (value: Json | undefined): (Json | undefined)[] => {
    if (at(value, 'kind') === 'Secret') return ['data', 'stringData', 'patch'].map(field => at(value, field));
    if (typeof value === 'string') return SECRET_AS_TEXT.test(value) ? [value] : [];
    return typeof value === 'object' && value !== null ? Object.values(value).flatMap(payloads) : [];
  };
  return new Set(Array.from(JSON.stringify(payloads(template.objects)).matchAll(/\$\{\{?(\w+)\}/g), ([, name]) => name));
}

function asJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
