// The cluster stores any Ignition. The operator then fails to render the pool, or a node fails to apply it, so all of these are warnings.
import { posix } from 'node:path';
import { reportMismatches } from './decoding';
import { OPENSHIFT } from '../../../manifest/cluster';
import { isExport } from '../../../manifest/cluster-fields';
import { FieldPath } from '../../../manifest/field-path';
import { Json, at, listAt, mapAt, numberAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Decoded, decodeGo } from '../../../validation/go-json/decode';
import { Report, Rule, Subject } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { IGNITION } from '../go-types';
import { decodeDataUrl, faultOfDataUrl } from '../ignition/data-url';
import { CONFIG, FILES, UNITS, USERS, filled, irreconcilableChanges } from '../ignition/sections';
import { MACHINE_CONFIG, inOperator } from '../kinds';

const HELPERS = inOperator('pkg/controller/common/helpers.go');
const RECONCILE = inOperator('pkg/controller/common/reconcile.go');
const VERSION = [...CONFIG, 'ignition', 'version'];
const UNIT_NAME = /\.(service|socket|device|mount|automount|swap|target|path|timer|snapshot|slice|scope)$/;

/** Ignition 2 has other fields, and the operator converts it with some leniency. */
function isVersion2({ object }: Subject): boolean {
  return stringAt(object, ...VERSION)?.startsWith('2.') ?? false;
}

function decoded(subject: Subject): Decoded {
  return decodeGo(isVersion2(subject) ? undefined : mapAt(subject.object, ...CONFIG), IGNITION);
}

/** Adapts a check of one item to each map in a list. */
function onEach(list: FieldPath, check: (item: Json, report: Report, subject: Subject) => void): Rule['check'] {
  return (subject, report) => listAt(subject.object, ...list).forEach((item, index) => {
    if (mapAt(item)) check(item, (path, ...rest) => report([...list, index, ...path], ...rest), subject);
  });
}

const ignitionVersion: Rule = {
  id: 'machineconfig/ignition-version',
  severity: Severity.WARNING,
  summary: 'An Ignition config states a version that the release reads: 2.0.0 to 2.2.0, 3.0.0 to 3.4.0, and 3.5.0 from OpenShift 4.19.',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check({ object, cluster }, report) {
    const version = at(object, ...VERSION);
    const readable = cluster.has(OPENSHIFT, '4.19') ? /^(2\.[0-2]|3\.[0-5])\.0$/ : /^(2\.[0-2]|3\.[0-4])\.0$/;
    if (!mapAt(object, ...CONFIG) || (typeof version === 'string' && readable.test(version))) return;
    const cause = version === undefined ? 'Ignition without a version' : `the version ${quote(version)}`;
    report(VERSION, `OpenShift ${cluster.release(OPENSHIFT)} cannot parse ${cause}, so the pool degrades`, 'use "3.4.0"');
  },
};

const ignitionType: Rule = {
  id: 'machineconfig/ignition-type',
  severity: Severity.WARNING,
  summary: 'Each field of an Ignition config has its type.',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check: (subject, report) => reportMismatches(decoded(subject), CONFIG, report),
};

const ignitionUnknownField: Rule = {
  id: 'machineconfig/ignition-unknown-field',
  severity: Severity.WARNING,
  summary: 'An Ignition config has no unknown field: the operator ignores one without a word.',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check(subject, report) {
    for (const { path, parent } of decoded(subject).unknownKeys) {
      const [key, value] = [String(path.at(-1)), at(subject.object, ...CONFIG, ...path)];
      // These are left over from Ignition 2, and nothing is lost with them.
      if (filled(value) === undefined || (key === 'filesystem' && value === 'root')) continue;
      const otherwise = ['inline', 'local'].includes(key) ? 'that is Butane; put a data URL in "source"' : 'remove it';
      report([...CONFIG, ...path], 'Ignition has no such field, so the operator ignores it', didYouMean(key, Object.keys(parent.properties!), otherwise));
    }
  },
};

const filePath: Rule = {
  id: 'machineconfig/file-path',
  severity: Severity.WARNING,
  summary: 'A file has a clean absolute path, in a folder that a node can write to.',
  source: inOperator('pkg/daemon/file_writers.go'),
  kinds: [MACHINE_CONFIG],
  check: onEach(FILES, (file, report, subject) => {
    const path = stringAt(file, 'path') ?? '';
    const clean = posix.resolve('/', path);
    if (!path.startsWith('/') || (path !== clean && !isVersion2(subject))) {
      report(['path'], `Ignition takes only a clean absolute path, got ${quote(path)}`, path ? `use ${quote(clean)}` : 'add the path');
    } else if (/^\/(usr\/(?!local\/|tmp\/)|s?bin\/|lib(64)?\/)/.test(path)) {
      report(['path'], `${quote(path)} is read-only on a node, so the node degrades`, 'write below /etc, /var, /opt or /usr/local');
    } else if (path === '/run/machine-config-daemon-force') {
      report(['path'], 'the operator refuses to write its own force file', 'remove the file');
    }
  }),
};

const fileMode: Rule = {
  id: 'machineconfig/file-mode',
  severity: Severity.WARNING,
  summary: 'A file\'s mode is from 0 to 0777, which is 511 in decimal.',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check: onEach(FILES, (file, report) => {
    const mode = numberAt(file, 'mode') ?? 0;
    if (mode >= 0 && mode <= 0o777) return;
    const hint = /^[0-7]{3}$/.test(String(mode)) ? `for the octal mode ${mode}, write ${parseInt(String(mode), 8)}` : 'use no setuid, setgid or sticky bit';
    report(['mode'], `must be from 0 to 511, which is 0777, got ${mode}`, hint);
  }),
};

const fileContents: Rule = {
  id: 'machineconfig/file-contents',
  severity: Severity.WARNING,
  summary: 'A file\'s contents are a valid data URL, plain or with gzip: a running node fetches nothing and appends nothing.',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check: onEach(FILES, (file, report, subject) => {
    const [source, compression] = ['source', 'compression'].map(field => stringAt(file, 'contents', field));
    const fault = source === undefined ? undefined : source.startsWith('data:') ? faultOfDataUrl(source) : 'is no data URL';
    if (fault) {
      report(['contents', 'source'], `${fault}, so the operator cannot write the file`, 'write "data:;base64," and the contents in base64');
    } else if (compression && compression !== 'gzip') {
      report(['contents', 'compression'], `the operator cannot decompress ${quote(compression)}`, 'use gzip, or remove the field');
    } else if (compression && source && !decodeDataUrl(source)!.subarray(0, 2).equals(Buffer.of(0x1f, 0x8b))) {
      report(['contents', 'compression'], 'the contents are not compressed with gzip, so the node degrades', 'remove the field');
    }
    if (filled(at(file, 'append')) !== undefined) {
      report(['append'], 'the operator cannot append to a file', 'state the whole file in "contents", or write a drop-in file');
    } else if (source === undefined && at(file, 'overwrite') !== false && !isVersion2(subject)) {
      report(['contents', 'source'], 'a file that overwrites needs a source, and the operator overwrites by default', 'use "data:," for an empty file');
    }
  }),
};

const unitName: Rule = {
  id: 'machineconfig/unit-name',
  severity: Severity.WARNING,
  summary: 'A systemd unit\'s name ends in its type, and a drop-in\'s in ".conf".',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check: onEach(UNITS, (unit, report) => {
    const name = stringAt(unit, 'name');
    if (!UNIT_NAME.test(name ?? '')) report(['name'], `Ignition refuses the unit name ${quote(name)}`, 'end it in its type, such as ".service"');
    listAt(unit, 'dropins').map(dropin => stringAt(dropin, 'name')).forEach((dropin, index) => {
      if (!dropin?.endsWith('.conf')) report(['dropins', index, 'name'], `Ignition refuses the drop-in name ${quote(dropin)}`, 'end it in ".conf"');
    });
  }),
};

const duplicate: Rule = {
  id: 'machineconfig/ignition-duplicate',
  severity: Severity.WARNING,
  summary: 'One Ignition config states each file, unit, drop-in, user and SSH key once.',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check(subject, report) {
    if (isVersion2(subject)) return;
    const { object } = subject;
    const below = (list: FieldPath, field: string): FieldPath[] => listAt(object, ...list).map((_, index) => [...list, index, field]);
    const lists: [list: FieldPath, key: FieldPath][] = [
      [FILES, ['path']],
      ...[UNITS, USERS, ...below(UNITS, 'dropins')].map((list): [FieldPath, FieldPath] => [list, ['name']]),
      ...below(USERS, 'sshAuthorizedKeys').map((list): [FieldPath, FieldPath] => [list, []]),
    ];
    for (const [list, key] of lists) {
      const firsts = new Map<string | undefined, number>();
      listAt(object, ...list).map(item => stringAt(item, ...key)).forEach((name, index) => {
        if (!firsts.has(name)) firsts.set(name, index);
        else if (name) report([...list, index, ...key], `repeats entry ${firsts.get(name)}, so Ignition refuses the config`, 'keep one of them');
      });
    }
  },
};

const coreUser: Rule = {
  id: 'machineconfig/core-user',
  severity: Severity.WARNING,
  summary: 'The only user is "core", and only its SSH keys and its password hash are set.',
  source: RECONCILE,
  kinds: [MACHINE_CONFIG],
  check: onEach(USERS, (user, report) => {
    const { name, sshAuthorizedKeys: _keys, passwordHash: _hash, ...others } = mapAt(user)!;
    if (name !== 'core') return report(['name'], `the operator manages no user but "core", got ${quote(name)}`, 'use "core"');
    const known = IGNITION.properties!.passwd.properties!.users.items!.properties!;
    for (const field of Object.keys(others).filter(key => Object.hasOwn(known, key) && filled(others[key]) !== undefined)) {
      report([field], 'the operator changes only the SSH keys and the password hash, and degrades on this field', 'remove it');
    }
  }),
};

const installOnly: Rule = {
  id: 'machineconfig/install-only',
  severity: Severity.WARNING,
  summary: 'FIPS mode, disks, filesystems, RAID, directories, links, groups and Ignition\'s own kernel arguments do not change after the installation.',
  source: RECONCILE,
  kinds: [MACHINE_CONFIG],
  check({ stored, object, written, unchanged }, report) {
    if (unchanged || isExport(written)) return;
    for (const path of irreconcilableChanges(stored, object)) {
      const hint = path.at(-1) === 'kernelArguments' ? 'use spec.kernelArguments' : 'leave it as the cluster was installed, or suppress this rule if it is';
      report(path, 'only an installation can apply this, and a change to it degrades a running pool', hint);
    }
  },
};

const kernelType: Rule = {
  id: 'machineconfig/kernel-type',
  severity: Severity.WARNING,
  summary: 'kernelType is default, realtime or 64k-pages, and only the default kernel has the extension kernel-devel.',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check({ object }, report) {
    const path = ['spec', 'kernelType'];
    const type = stringAt(object, ...path) || 'default';
    const types = ['default', 'realtime', '64k-pages'];
    if (!types.includes(type)) return report(path, `${quote(type)} is no kernel type, so the pool degrades`, didYouMean(type, types));
    if (type === 'default' || !listAt(object, 'spec', 'extensions').includes('kernel-devel')) return;
    report(path, `the operator refuses the extension kernel-devel with the kernel ${type}`, 'remove the extension');
  },
};

const extension: Rule = {
  id: 'machineconfig/extension',
  severity: Severity.WARNING,
  summary: 'An extension is one that the release\'s RHCOS has.',
  source: HELPERS,
  kinds: [MACHINE_CONFIG],
  check({ object, cluster }, report) {
    const has = (release: string): boolean => cluster.has(OPENSHIFT, release);
    const names = [
      'ipsec', 'kerberos', 'kernel-devel', 'sandboxed-containers', 'usbguard',
      ...has('4.18') ? ['sysstat'] : [], ...has('4.19') ? ['two-node-ha'] : [], ...has('4.22') ? [] : ['wasm'],
    ];
    listAt(object, 'spec', 'extensions').forEach((name, index) => {
      if (typeof name !== 'string' || names.includes(name)) return;
      report(['spec', 'extensions', index], `OpenShift ${cluster.release(OPENSHIFT)} has no extension ${quote(name)}, so the pool degrades`,
        didYouMean(name, names));
    });
  },
};

export const MACHINE_CONFIG_RULES = [
  ignitionVersion, ignitionType, ignitionUnknownField, filePath, fileMode, fileContents, unitName, duplicate, coreUser, installOnly,
  kernelType, extension,
];
