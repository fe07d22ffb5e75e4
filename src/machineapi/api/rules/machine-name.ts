// A Machine's name becomes that of its VM and its host, and some platforms allow less than Kubernetes does.
import { at, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Report, Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CLUSTER_LABEL, OS_LABEL, WINDOWS_OS } from '../keys';
import { MACHINE_SET } from '../kinds';
import { MACHINE_AND_SET } from '../machine-spec';
import { AZURE, GCP, VSPHERE } from '../provider-kinds';
import { AZURE_CONTROLLER, GCP_CONTROLLER } from '../sources';
import { readingOf } from '../value/reading';

const NAME = ['metadata', 'name'];
/** A set names its Machines with "-" and five characters more. */
const SUFFIX_LENGTH = 6;
const LONGEST_GENERATED_NAME = 63;

const windowsName: Rule = {
  id: 'machineapi/windows-name',
  severity: Severity.WARNING,
  summary: 'On Azure and vSphere, the name of a Windows machine has at most 15 characters, so that of its set has at most 9.',
  source: 'openshift/windows-machine-config-operator README.md',
  kinds: MACHINE_AND_SET,
  check(subject, report, inventory) {
    const { provider, judged, layout } = readingOf(subject, inventory);
    const isWindows = at(subject.object, ...layout.labels, OS_LABEL) === WINDOWS_OS || at(judged, 'osDisk', 'osType') === WINDOWS_OS;
    if (isWindows && (provider === AZURE || provider === VSPHERE)) checkLength(subject, 15, 'a Windows computer name has at most 15 characters', report);
  },
};

const publicIpName: Rule = {
  id: 'machineapi/azure-public-ip-name',
  severity: Severity.WARNING,
  summary: 'The name of an Azure public address, which is the infrastructure id, "-" and the machine\'s name, has at most 63 characters.',
  source: AZURE_CONTROLLER,
  kinds: MACHINE_AND_SET,
  check(subject, report, inventory) {
    const { provider, judged, layout } = readingOf(subject, inventory);
    const id = stringAt(subject.object, ...layout.labels, CLUSTER_LABEL);
    if (provider !== AZURE || !judged?.publicIP || !id) return;
    checkLength(subject, 62 - id.length, 'with the infrastructure id, the name of a public address has at most 63 characters', report);
  },
};

const gcpName: Rule = {
  id: 'machineapi/gcp-name',
  severity: Severity.WARNING,
  summary: 'The name of a GCP machine starts with a letter, and has no dot and at most 63 characters.',
  source: GCP_CONTROLLER,
  kinds: MACHINE_AND_SET,
  check(subject, report, inventory) {
    if (readingOf(subject, inventory).provider !== GCP) return;
    const { name } = subject.identity;
    if (/^\d|\./.test(name)) report(NAME, `Compute Engine refuses an instance named after ${quote(name)}`, 'start with a letter, and use no dot');
    checkLength(subject, 63, 'the name of an instance has at most 63 characters', report);
  },
};

export const MACHINE_NAME_RULES: readonly Rule[] = [windowsName, publicIpName, gcpName];

/** @param longest the limit on the name of each machine */
function checkLength({ identity: { name, kind } }: Subject, longest: number, reason: string, report: Report): void {
  const isSet = kind === MACHINE_SET.kind;
  const length = isSet ? Math.min(name.length + SUFFIX_LENGTH, LONGEST_GENERATED_NAME) : name.length;
  if (length <= longest) return;
  report(
    NAME,
    `${isSet ? 'the names of the set\'s machines have' : 'has'} ${length} characters, and ${reason}, so no VM starts`,
    `use a name of at most ${isSet ? longest - SUFFIX_LENGTH : longest} characters`,
  );
}
