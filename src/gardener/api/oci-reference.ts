import { quote } from '../../validation/wording';

/** The parts of `[oci://]host/path[:tag][@digest]`. */
export interface OciReference {
  readonly host: string;
  readonly path: string;
  readonly tag?: string;
  readonly digest?: string;
}

/** What is wrong with one part of a reference, and the fix. */
export interface Flaw {
  readonly part: 'repository' | 'tag' | 'digest';
  readonly problem: string;
  readonly hint: string;
}

export function parseReference(reference: string): OciReference {
  const [name, ...digests] = reference.replace(/^oci:\/\//, '').split('@');
  const colon = name.lastIndexOf(':');
  const tagged = colon > name.lastIndexOf('/');
  const [first, ...rest] = (tagged ? name.slice(0, colon) : name).split('/');
  const hasHost = rest.length > 0 && (first === 'localhost' || /[.:]/.test(first));
  return {
    host: hasHost ? first : '',
    path: (hasHost ? rest : [first, ...rest]).join('/'),
    tag: tagged ? name.slice(colon + 1) : undefined,
    digest: digests.length > 0 ? digests.join('@') : undefined,
  };
}

/** What the strict parser of google/go-containerregistry (pkg/name), which Gardener pulls with, would refuse. */
export function flawsOf({ host, path, tag, digest }: OciReference): Flaw[] {
  const flaws: Flaw[] = [];
  const inRepository = repositoryFlaw(host, path);
  if (inRepository) flaws.push({ part: 'repository', problem: inRepository[0], hint: inRepository[1] });
  if (tag === undefined && digest === undefined) {
    flaws.push({ part: 'tag', problem: 'it has neither tag nor digest', hint: 'add ":<version>" or "@sha256:<digest>"' });
  }
  if (tag !== undefined && !/^[A-Za-z0-9_.-]{1,128}$/.test(tag)) {
    const hint = tag.includes('+') ? 'Helm pushes a "+" in a version as "_"' : 'use at most 128 letters, digits, "_", "." and "-"';
    flaws.push({ part: 'tag', problem: `${quote(tag)} is no OCI tag`, hint });
  }
  if (digest !== undefined && !/^sha256:[0-9a-f]{64}$/.test(digest)) {
    flaws.push({ part: 'digest', problem: `${quote(digest)} is no digest`, hint: 'use "sha256:" and 64 lower-case hex digits' });
  }
  return flaws;
}

function repositoryFlaw(host: string, path: string): [string, string] | undefined {
  if (host === '') return ['it names no registry host', 'start with one, such as "registry.example.org/"'];
  if (host.endsWith(':') && path.startsWith('/')) return [`the scheme ${quote(host)} is not understood`, 'remove it, or use "oci://"'];
  if (!/^(\[[\da-fA-F:.]+\]|[^\s:?#%\\^`{|}]*)(:\d*)?$/.test(host)) return [`${quote(host)} is no registry host`, 'use a host name, and a number for the port'];
  if (!/^[a-z0-9_./-]{2,255}$/.test(path)) return [`${quote(path)} is no repository path`, 'use 2 to 255 lower-case letters, digits, "_", ".", "-" and "/"'];
  return /^(index\.)?docker\.io$/.test(host) && !path.includes('/') ? ['a path on Docker Hub needs its namespace', `write "<namespace>/${path}"`] : undefined;
}
