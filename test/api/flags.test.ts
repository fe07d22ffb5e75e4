// Commands, flags and their choices are API that jsii-diff cannot see.
// flags.txt has a line `COMMAND FLAG` or `COMMAND FLAG CHOICE` for each released one. Add to it, and never edit or remove.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/cli';

const PINNED = readFileSync(join(__dirname, 'flags.txt'), 'utf8').trim().split(/\r?\n/);
const commandOf = (line: string) => line.split(' ')[0];

/** The flags and arguments that a command's help lists, with their choices. */
function flagsOf(command: string): string[] {
  return runCli([command, '--help']).stdout.split(/^ {2}(?=\S)/m).slice(1).flatMap(entry => {
    const names = entry.match(/^(-\w, )?\S+/)![0].split(', ');
    const choices = /choices:((?:\s+"[^"]+",?)+)/.exec(entry)?.[1].match(/[^\s",]+/g) ?? [];
    return [...names.filter(name => name.startsWith('-')), ...choices.map(choice => `${names.at(-1)} ${choice}`)].map(flag => `${command} ${flag}`);
  });
}

test.each([...new Set(PINNED.map(commandOf))])('%s has every released flag', command => {
  const flags = flagsOf(command);
  expect(PINNED.filter(line => commandOf(line) === command && !flags.includes(line))).toEqual([]);
});
