// Finds each supported release of upstream's files in the clones of UPSTREAM_GIT.
import { basename, dirname } from 'node:path';
import { Crd } from './crd';
import { PINS, Source, parseCrd } from './sources';
import { GARDENER, OPENSHIFT, Product } from '../../src/manifest/cluster';
import { Clone } from '../upstream-git';

type Pin = Source['pin'];

/** The pins that follow a product's releases. */
export const PRODUCT_OF_PIN: Partial<Record<Pin, Product>> = { openshift: OPENSHIFT, autoscaler: OPENSHIFT, gardener: GARDENER };

/** The ref of a release: the pin for the newest, and else an OpenShift release's branch or a Gardener release's first tag. */
export function refOf(pin: Pin, release: string): string {
  const product = PRODUCT_OF_PIN[pin];
  if (release === product?.newest) return PINS[pin].ref;
  return product === OPENSHIFT ? `release-${release}` : `v${release}.0`;
}

export function cloneOf(pin: Pin): Clone {
  return Clone.open(PINS[pin].repository);
}

/** A CRD as one release has it, with the Default feature set. */
export function crdIn({ pin, path }: Source, release: string): Crd {
  const [clone, ref] = [cloneOf(pin), refOf(pin, release)];
  // A file's name has the feature set only in the releases whose feature sets differ for that kind.
  const plainName = (file: string): string => basename(file).replace('-Default.', '.');
  const files = clone.list(ref, dirname(path)).filter(file => plainName(file) === plainName(path));
  if (files.length !== 1) throw new Error(`${ref} of ${clone.repository} has ${files.length} files like ${path}`);
  return parseCrd(clone.read(ref, files[0]), `${ref}:${files[0]}`);
}
