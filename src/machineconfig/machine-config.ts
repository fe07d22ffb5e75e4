import { Construct } from 'constructs';
import { encodeDataUrl } from './api/ignition/data-url';
import { MACHINE_CONFIG } from './api/kinds';
import { ROLE_LABEL } from './api/pools';
import { IMachineConfigPool } from './machine-config-pool';
import { toJson_MachineConfigProps } from '../../imports/machineconfiguration.openshift.io';
import { l1Body, section } from '../core/l1-body';
import { Resource, ResourceProps } from '../core/resource';

/** The newest version that every supported release reads. It does not follow the release, so an upgrade changes no manifest. */
const IGNITION_VERSION = '3.4.0';

/** A file on each node. Give one of `contents`, `base64` and `source`. */
export interface NodeFile {
  /** The absolute path, below `/etc`, `/var`, `/opt` or `/usr/local`. */
  readonly path: string;

  /**
   * The file's text.
   *
   * @default - `base64` or `source` holds the contents
   */
  readonly contents?: string;

  /**
   * The bytes of a binary file, in base64.
   *
   * @default - `contents` or `source` holds the contents
   */
  readonly base64?: string;

  /**
   * A finished data URL. It is for a file that a cluster already has, since any change to the URL reboots the nodes.
   *
   * @default - made from `contents` or `base64`
   */
  readonly source?: string;

  /**
   * How the data URL starts, such as `data:,`. Like `source`, it keeps the URL of a file that a cluster already has.
   *
   * @default - `data:text/plain;charset=utf-8;base64,`, or `data:;base64,` for a binary file
   */
  readonly urlPrefix?: string;

  /**
   * `gzip` if the bytes of `base64` or `source` are compressed already, or an empty string to say that they are not.
   * Before OpenShift 4.20, a plain file needs the empty string to replace a file that another config compresses.
   *
   * @default - omitted; not compressed
   */
  readonly compression?: string;

  /**
   * The permissions. Write the number in octal, such as `0o755`.
   *
   * @default - omitted; the node uses 0644
   */
  readonly mode?: number;

  /**
   * The name of the user who owns the file.
   *
   * @default - root
   */
  readonly user?: string;

  /**
   * The name of the file's group.
   *
   * @default - root
   */
  readonly group?: string;

  /**
   * Whether a new node replaces a file that its image already has.
   *
   * @default - omitted; it does
   */
  readonly overwrite?: boolean;
}

/** A file that adds to a systemd unit. */
export interface SystemdDropin {
  /** The file's name, which ends in `.conf`. */
  readonly name: string;

  /** The file's text. */
  readonly contents: string;
}

/** A systemd unit on each node. */
export interface SystemdUnit {
  /** The name with its type, such as `tune.service`. */
  readonly name: string;

  /**
   * The text of the unit file.
   *
   * @default - the node's own unit of this name
   */
  readonly contents?: string;

  /**
   * Whether the unit starts at boot. That takes an `[Install]` section.
   *
   * @default - omitted; the node's presets decide, so a new unit does not start
   */
  readonly enabled?: boolean;

  /**
   * Whether nothing can start the unit.
   *
   * @default - omitted; it is not masked
   */
  readonly mask?: boolean;

  /**
   * Files that add to the unit.
   *
   * @default - none
   */
  readonly dropins?: SystemdDropin[];
}

/** The kernel that a node boots. */
export enum KernelType {
  /** The usual kernel. */
  DEFAULT = 'default',

  /** The real-time kernel. */
  REALTIME = 'realtime',

  /** The kernel with memory pages of 64 KiB, for 64-bit ARM. */
  PAGES_64K = '64k-pages',
}

/** What a `MachineConfig` takes. */
export interface MachineConfigProps extends ResourceProps {
  /** The pool whose nodes get this config. What the workers get, every custom pool gets too. */
  readonly pool: IMachineConfigPool;

  /**
   * Files to write.
   *
   * @default - none
   */
  readonly files?: NodeFile[];

  /**
   * systemd units to add or change.
   *
   * @default - none
   */
  readonly units?: SystemdUnit[];

  /**
   * Arguments to add to the kernel's command line.
   *
   * @default - none
   */
  readonly kernelArguments?: string[];

  /**
   * Public keys that may log in as `core`. They add to those of the pool's other configs, and need no reboot.
   *
   * @default - none
   */
  readonly sshAuthorizedKeys?: string[];

  /**
   * The hash of the password with which `core` logs in at the console.
   *
   * @default - none
   */
  readonly passwordHash?: string;

  /**
   * The kernel to boot.
   *
   * @default - omitted; the usual kernel
   */
  readonly kernelType?: KernelType;

  /**
   * RHCOS extensions to install, such as `usbguard`.
   *
   * @default - none
   */
  readonly extensions?: string[];

  /**
   * A custom layered image to boot. The nodes then take no update of the operating system from a cluster upgrade.
   *
   * @default - omitted; the release's image
   */
  readonly osImageUrl?: string;

  /**
   * Whether the nodes run in FIPS mode. Only an installation can turn it on.
   *
   * @default - omitted; as the cluster was installed
   */
  readonly fips?: boolean;

  /**
   * The version of the Ignition config. It is for a config that a cluster already has.
   *
   * @default - 3.4.0, which every supported release reads; no Ignition is written if there are no files, units or credentials
   */
  readonly ignitionVersion?: string;
}

/**
 * Files, systemd units, kernel arguments and SSH keys for the nodes of a pool. Most changes reboot them.
 *
 * @example
 * new machineconfig.MachineConfig(chart, 'Chrony', {
 *   pool: machineconfig.MachineConfigPool.WORKER,
 *   files: [{ path: '/etc/chrony.conf', contents: 'pool ntp.example.org iburst\n' }],
 * });
 */
export class MachineConfig extends Resource {
  constructor(scope: Construct, id: string, props: MachineConfigProps) {
    super(scope, id);
    const { pool, units, sshAuthorizedKeys, passwordHash, ignitionVersion, kernelArguments, kernelType, extensions, osImageUrl, fips } = props;
    if (!pool) throw new Error(`${this.node.path}: "pool" is missing; give one such as MachineConfigPool.WORKER`);
    const files = props.files?.map(file => ignitionFile(file, `${this.node.path}: the file ${file.path}`));
    const core = section({ sshAuthorizedKeys, passwordHash });
    const parts = section({ storage: files && { files }, systemd: units && { units }, passwd: core && { users: [{ name: 'core', ...core }] } });
    const config = parts || ignitionVersion ? { ignition: { version: ignitionVersion ?? IGNITION_VERSION }, ...parts } : undefined;
    this._define({
      kind: MACHINE_CONFIG,
      props,
      labels: { [ROLE_LABEL]: pool.name },
      body: () => l1Body(toJson_MachineConfigProps, { spec: { config, kernelArguments, kernelType, extensions, osImageUrl, fips } }),
    });
  }
}

function ignitionFile(file: NodeFile, where: string): object {
  const { path, mode, overwrite, user, group, compression } = file;
  if (compression && file.contents !== undefined) throw new Error(`${where} has text in "contents", which is never compressed; remove "compression"`);
  const contents = { source: sourceOf(file, where), compression };
  return { path, mode, overwrite, user: user && { name: user }, group: group && { name: group }, contents };
}

function sourceOf({ contents, base64, source, urlPrefix }: NodeFile, where: string): string {
  const given = [contents, base64, source].filter(value => value !== undefined);
  if (given.length !== 1 || typeof given[0] !== 'string') throw new Error(`${where} needs a string in exactly one of "contents", "base64" and "source"`);
  if (source !== undefined && urlPrefix !== undefined) throw new Error(`${where} has a "source", which holds its own prefix; remove "urlPrefix"`);
  if (base64 === undefined) return source ?? encodeDataUrl(Buffer.from(contents!), urlPrefix);
  const bytes = Buffer.from(base64, 'base64');
  // Node skips what is not base64, which would write another file than the user meant.
  if (bytes.toString('base64') !== base64.replace(/\s/g, '')) throw new Error(`${where} has no valid base64 in "base64"; put text in "contents"`);
  return encodeDataUrl(bytes, urlPrefix ?? 'data:;base64,');
}
