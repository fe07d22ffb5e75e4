import { Command } from 'commander';
import { createRegistry } from '../../catalog';
import { formatIdentity, identify } from '../../manifest/manifest';
import { roundingWarnings } from '../../manifest/rounding';
import { toYaml } from '../../manifest/write';
import { bakeBindings, previewBindings } from '../../servicebinding/api/bind';
import { SERVICE_BINDING } from '../../servicebinding/api/kinds';
import { inventoryOf } from '../../servicebinding/api/resolver';
import { InputFlags, formatOption, readDocuments, takesPaths } from '../input';
import { exitWithProblem, printJson, printRemark, printText } from '../terminal';

interface Flags extends InputFlags {
  readonly format: 'text' | 'json';
  readonly bake?: boolean;
}

export function define(command: Command): void {
  takesPaths(command)
    .option('--bake', 'print the whole input with the bindings written into their workloads')
    .addOption(formatOption('json'))
    .action(run);
}

function run(paths: string[], flags: Flags): void {
  const registry = createRegistry();
  const inventory = inventoryOf(readDocuments(registry, paths, { ...flags, everyKind: true }), registry);
  const { objects, remarks } = flags.bake ? bakeBindings(inventory) : previewBindings(inventory);

  if (flags.format === 'json') {
    printJson({ objects });
  } else {
    printText(toYaml(objects));
  }
  if (inventory.ofKind(SERVICE_BINDING).length === 0) printRemark('note', `the input has no ServiceBinding of ${SERVICE_BINDING.group}`);
  for (const object of objects) {
    for (const warning of roundingWarnings(object)) printRemark('warning', `${formatIdentity(identify(object))}: ${warning}`);
  }
  for (const { level, text } of remarks) printRemark(level, text);
  if (remarks.some(({ level }) => level === 'error')) exitWithProblem();
}
