import * as rules from './rules';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, isMap, jsonEqual, listAt } from '../../manifest/json';
import { versionOf } from '../../manifest/kind';
import { isDnsLabel, isDnsSubdomain, isLabelKey } from '../../manifest/syntax';
import { checkLabels } from '../label-checks';
import { Fault, fault } from '../rule';
import { quote } from '../wording';

const MOST_ANNOTATION_BYTES = 256 * 1024;
const LABELS: FieldPath = ['metadata', 'labels'];
const NAME_HINT = 'use at most 253 lower-case letters, digits, "-" or ".", with a letter or digit at each end and on both sides of each "."';
const NAMESPACE_HINT = 'use at most 63 lower-case letters, digits or "-", with a letter or digit at each end';
const KEY_HINT = 'use an optional DNS name and "/", then at most 63 letters, digits, "-", "_" or ".", with a letter or digit at each end';

export interface NameContext {
  /** The kind has a rule of its own for names. */
  readonly ownNameRule: boolean;
  /** The name prefix only has to be fit for a URL: the object exists already, or its kind allows any such name. */
  readonly anyPrefix: boolean;
}

/** Checks the decoded `metadata` of an object. Values of the wrong type are the schema's to report. */
export function checkMetadata(metadata: Json = {}, context: NameContext, faults: Fault[]): void {
  if (!isMap(metadata)) return;
  checkNames(metadata, context, faults);
  checkBeyondNames(metadata, faults);
}

/** Checks an object that another holds in a field with `x-kubernetes-embedded-resource`. It needs no name. */
export function checkEmbedded({ apiVersion, kind, metadata }: JsonMap, path: FieldPath, faults: Fault[]): void {
  const found: Fault[] = [];
  if (typeof apiVersion === 'string' && (apiVersion === '' || apiVersion.split('/').length > 2)) {
    found.push(fault(rules.format, ['apiVersion'], `${quote(apiVersion)} is not an API version`, 'write it like "apps/v1"'));
  }
  if (typeof kind === 'string' && !(isDnsLabel(kind.toLowerCase()) && /^\D/.test(kind))) {
    found.push(fault(rules.format, ['kind'], `${quote(kind)} is not the name of a kind`, 'write it like "ConfigMap"'));
  }
  if (isMap(metadata)) {
    checkNames({ ...metadata, name: metadata.name || 'unnamed' }, { ownNameRule: true, anyPrefix: true }, found);
    checkBeyondNames(metadata, found);
    if (typeof metadata.name === 'string' && /^\.\.?$|[/%]/.test(metadata.name)) {
      found.push(fault(rules.objectName, ['metadata', 'name'], `${quote(metadata.name)} is not a legal object name`, 'use no "/" or "%"'));
    }
  }
  for (const inner of found) faults.push({ ...inner, path: [...path, ...inner.path] });
}

function checkBeyondNames(metadata: JsonMap, faults: Fault[]): void {
  checkLabels(metadata.labels, LABELS, (path, message, hint) => faults.push(fault(rules.label, path, message, hint)));
  if (isMap(metadata.annotations)) checkAnnotations(metadata.annotations, faults);
  if (Array.isArray(metadata.finalizers)) checkFinalizers(metadata.finalizers, faults);
  if (metadata.ownerReferences) checkOwners(listAt(metadata, 'ownerReferences'), faults);
}

function checkNames({ name = '', generateName = '', namespace = '' }: JsonMap, { ownNameRule, anyPrefix }: NameContext, faults: Fault[]): void {
  const report = (field: string, message: string, hint: string): void => {
    faults.push(fault(rules.objectName, ['metadata', field], message, hint));
  };
  if (name === '' && generateName === '') report('name', 'the object has no name', 'give it one');
  if (typeof name === 'string' && name !== '' && !ownNameRule && !isDnsSubdomain(name)) {
    report('name', `${quote(name)} is not a legal object name`, NAME_HINT);
  }
  if (typeof generateName === 'string' && generateName !== '' && (anyPrefix ? /[/%]/.test(generateName) : !isNamePrefix(generateName, name === ''))) {
    report('generateName', `${quote(generateName)} is not the start of a legal object name`, NAME_HINT);
  }
  if (typeof namespace === 'string' && namespace !== '' && !isDnsLabel(namespace)) {
    report('namespace', `${quote(namespace)} is not a legal namespace`, NAMESPACE_HINT);
  }
}

/** The server checks the prefix with a final dash masked, and then the name that it makes from the first 58 characters. */
function isNamePrefix(prefix: string, isUsed: boolean): boolean {
  const masked = prefix.length > 1 && prefix.endsWith('-') ? `${prefix.slice(0, -2)}a` : prefix;
  return isDnsSubdomain(masked) && (!isUsed || isDnsSubdomain(`${prefix.slice(0, 58)}xxxxx`));
}

function checkAnnotations(annotations: JsonMap, faults: Fault[]): void {
  let total = 0;
  let largest = { key: '', bytes: 0 };
  for (const [key, value] of Object.entries(annotations)) {
    if (!isLabelKey(key.toLowerCase())) {
      faults.push(fault(rules.annotation, ['metadata', 'annotations', key], `${quote(key)} is not a legal annotation key`, KEY_HINT));
    }
    const bytes = Buffer.byteLength(key) + (typeof value === 'string' ? Buffer.byteLength(value) : 0);
    total += bytes;
    if (bytes > largest.bytes) largest = { key, bytes };
  }
  if (total > MOST_ANNOTATION_BYTES) {
    const message = `the annotations hold ${total} bytes, and at most ${MOST_ANNOTATION_BYTES} are allowed`;
    faults.push(fault(rules.annotation, ['metadata', 'annotations'], message, `shorten them; the largest is ${quote(largest.key)}`));
  }
}

function checkFinalizers(finalizers: Json[], faults: Fault[]): void {
  const path = ['metadata', 'finalizers'];
  finalizers.forEach((name, index) => {
    if (typeof name === 'string' && !isLabelKey(name)) {
      faults.push(fault(rules.finalizer, [...path, index], `${quote(name)} is not a legal finalizer`, KEY_HINT));
    }
  });
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    faults.push(fault(rules.finalizer, path, '"orphan" and "foregroundDeletion" contradict each other', 'keep one of them'));
  }
}

function checkOwners(owners: Json[], faults: Fault[]): void {
  const controller = owners.find(owner => at(owner, 'controller') === true);
  owners.forEach((owner, index) => {
    if (!isMap(owner)) return;
    const report = (field: string, message: string, hint: string): void => {
      faults.push(fault(rules.ownerReference, ['metadata', 'ownerReferences', index, field], message, hint));
    };
    for (const field of ['apiVersion', 'kind', 'name', 'uid']) {
      if ((owner[field] ?? '') === '') report(field, `an owner reference needs its ${field}`, 'copy it from the live owner');
    }
    const { apiVersion } = owner;
    if (typeof apiVersion === 'string' && apiVersion !== '' && !/^[^/]+$/.test(versionOf(apiVersion))) {
      report('apiVersion', `${quote(apiVersion)} is not an API version`, 'write it like "apps/v1"');
    }
    if (owner.kind === 'Event' && (apiVersion === 'v1' || apiVersion === '/v1')) report('kind', 'an Event cannot own an object', 'name another owner');
    // The server drops an exact repetition before it looks.
    if (owner.controller === true && !jsonEqual(owner, controller)) {
      report('controller', `${quote(at(controller, 'name'))} is the controller already`, 'set controller on one owner only');
    }
  });
}
