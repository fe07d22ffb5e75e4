import {
  appendFileSync, chmodSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync,
} from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { App, Names, YamlOutputType } from 'cdk8s';
import { RenderedChart } from './rendering';
import { fitForHelm } from '../manifest/helm-chart';
import { stringAt } from '../manifest/json';
import { Manifest } from '../manifest/manifest';
import { toYamlPieces } from '../manifest/write';

const CHUNK_LENGTH = 100_000;
const STAGING = '.staging-';

/** What a synth writes, by path below the output folder. */
export interface Output {
  readonly folders: string[];
  /** The text of each file, in pieces that are made as they are written. */
  readonly files: Map<string, Iterable<string>>;
}

/**
 * Names the files as cdk8s does.
 *
 * @param numbered whether the charts' names start with their place in the order
 */
export function layOut(charts: readonly RenderedChart[], { yamlOutputType, outputFileExtension }: App, numbered: boolean): Output {
  const folders: string[] = [];
  const contents = new Map<string, { readonly path: string; readonly manifests: Manifest[] }>();
  // Objects that get one name share the file. Case is ignored, as macOS and Windows ignore it.
  const add = (name: string, manifests: readonly Manifest[]): void => {
    const file = contents.get(name.toLowerCase()) ?? { path: name + outputFileExtension, manifests: [] };
    for (const manifest of manifests) file.manifests.push(manifest);
    contents.set(name.toLowerCase(), file);
  };

  charts.forEach(({ chart, manifests }, index) => {
    const chartName = (): string => (numbered ? `${String(index).padStart(4, '0')}-` : '') + Names.toDnsLabel(chart);
    if (yamlOutputType === YamlOutputType.FILE_PER_APP) {
      add('app', manifests);
    } else if (yamlOutputType === YamlOutputType.FILE_PER_CHART) {
      add(chartName(), manifests);
    } else {
      const folder = yamlOutputType === YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE ? chartName() : '';
      folders.push(folder);
      for (const manifest of manifests) {
        if (manifest !== undefined) add(join(folder, fileNameOf(manifest)), [manifest]);
      }
    }
  });
  return { folders, files: new Map([...contents.values()].map(({ path, manifests }) => [path, toYamlPieces(manifests)])) };
}

/** Writes every file aside first, and moves them into place only once all are there. */
export function writeOutput(outdir: string, { folders, files }: Output): void {
  const root = resolve(outdir);
  for (const path of files.keys()) {
    const target = resolve(root, path);
    if (!target.startsWith(join(root, sep))) throw new Error(`the file ${JSON.stringify(path)} would lie outside the output folder`);
    if (statSync(target, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`cannot write ${target}: it is a folder`);
  }

  mkdirSync(root, { recursive: true });
  removeLeftovers(root);
  const staging = mkdtempSync(join(root, STAGING));
  try {
    // A staged file has no extension, so that no tool takes it for a manifest if this process is killed.
    const staged = [...files].map(([path, pieces], index) => ({ file: join(staging, String(index)), target: join(root, path), pieces }));
    for (const { file, pieces } of staged) writePieces(file, pieces);
    for (const folder of new Set([...folders, ...[...files.keys()].map(dirname)])) mkdirSync(join(root, folder), { recursive: true });
    for (const { file, target } of staged) replace(target, file);
    fitForHelm(staged.map(({ target }) => target));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Removes what a killed synth has staged. A folder that is younger than this process may belong to a synth that still runs. */
function removeLeftovers(root: string): void {
  for (const folder of readdirSync(root).filter(name => name.startsWith(STAGING)).map(name => join(root, name))) {
    if ((statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < performance.timeOrigin) rmSync(folder, { recursive: true, force: true });
  }
}

/** As with cdk8s, which writes in place, a file keeps its mode and a link stays a link. */
function replace(target: string, file: string): void {
  const existing = lstatSync(target, { throwIfNoEntry: false });
  if (existing && (!existing.isFile() || existing.nlink > 1)) return writeFileSync(target, readFileSync(file));
  if (existing) chmodSync(file, existing.mode);
  renameSync(file, target);
}

function writePieces(file: string, pieces: Iterable<string>): void {
  let pending = '';
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < CHUNK_LENGTH) continue;
    appendFileSync(file, pending);
    pending = '';
  }
  appendFileSync(file, pending);
}

function fileNameOf(manifest: Manifest): string {
  return `${manifest.kind}.${stringAt(manifest, 'metadata', 'name')}`.replace(/[^\w.-]/g, '');
}
