import { Trace, bodyOf, isIdentity } from './build';
import { textsIn } from './inputs';
import { FieldPath, formatPath } from '../manifest/field-path';
import { at } from '../manifest/json';
import { SECRET, isKind } from '../manifest/kind';
import { PulumiObject, SECRET_ENTRIES } from '../tools/pulumi-objects';

/** Where the secret inputs of a chart function ended up. */
export class Secrets {
  /** @param texts the strings of the secret inputs, longest first */
  constructor(private readonly trace: Trace, private readonly texts: readonly string[]) {}

  /** The fields of an object to mark as secret. */
  public pathsIn(object: PulumiObject): FieldPath[] {
    return (this.trace.pathsIn(object) ?? bodyOf(object.resources[0].manifest)).filter(path => canHide(object, path));
  }

  /** An error for each field that holds a secret and that Pulumi would store in plain text. */
  public exposuresIn(object: PulumiObject): string[] {
    const { manifest } = object.resources[0];
    const quotesOne = (path: FieldPath): boolean => textsIn(at(manifest, ...path)).some(text => this.redact(text) !== text);
    const paths = this.trace.pathsIn(object) ?? [['metadata', 'name'], ['metadata', 'namespace'], ...bodyOf(manifest)].filter(quotesOne);
    return paths.filter(path => !canHide(object, path)).map(path =>
      `${formatPath(path)} depends on a secret input, and Pulumi stores that field of a ${manifest.kind} in plain text; if it is no secret, pass it through pulumi.unsecret`);
  }

  public redact(message: string): string {
    return this.texts.reduce((rest, text) => rest.replaceAll(text, '[secret]'), message);
  }
}

/** In a Secret, the provider keeps the entries secret and nothing else. */
function canHide({ document: { manifest } }: PulumiObject, path: FieldPath): boolean {
  return isKind(manifest, SECRET) ? SECRET_ENTRIES.includes(String(path[0])) : !isIdentity(path);
}
