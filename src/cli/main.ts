#!/usr/bin/env node
/* eslint-disable @typescript-eslint/no-require-imports */
import { Command, CommanderError } from 'commander';
import { exitWithFailure, printText } from './terminal';
import { InputError } from '../manifest/input-error';
import { printable } from '../manifest/printable';

interface Entry {
  readonly name: string;
  readonly summary: string;
  /** Only the command that runs is loaded, so none pays for another's imports. */
  load(): { define(command: Command): void };
}

/** A command is a file in `commands/` that exports `define`, and a line here. */
const COMMANDS: readonly Entry[] = [
  { name: 'init', summary: 'write a new app', load: () => require('./commands/init') },
  { name: 'validate', summary: 'check manifests as the cluster would', load: () => require('./commands/validate') },
  { name: 'rules', summary: 'list the rules and effects, or explain one', load: () => require('./commands/rules') },
  { name: 'plan', summary: 'say what applying manifests over the previous ones will do', load: () => require('./commands/plan') },
  { name: 'discover', summary: 'print the facts of a cluster, for Cluster.fromFile and --cluster', load: () => require('./commands/discover') },
  { name: 'convert', summary: 'turn manifests into a TypeScript program', load: () => require('./commands/convert') },
  { name: 'bind', summary: 'show what service bindings do to their workloads, or bake them in', load: () => require('./commands/bind') },
  { name: 'placement', summary: 'tell which Gardener extensions are installed on which seed', load: () => require('./commands/placement') },
  { name: 'health', summary: 'tell whether exported objects are healthy', load: () => require('./commands/health') },
  { name: 'wait', summary: 'wait until objects are healthy in the cluster', load: () => require('./commands/wait') },
  { name: 'gitops', summary: 'print the health checks for Argo CD or Flux', load: () => require('./commands/gitops') },
];

async function main(args: readonly string[]): Promise<void> {
  const { version, description } = require('../../../package.json');
  const program = new Command('cdk8s-platform')
    .description(description)
    .version(version)
    .configureHelp({ subcommandTerm: command => command.name() })
    .configureOutput({ writeOut: printText, outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
    .addHelpText('afterAll', '\nExit codes: 0 fine, 1 the input has a problem, 2 the command could not run.')
    .exitOverride();

  const wanted = args.find(arg => arg !== 'help' && !arg.startsWith('-'));
  for (const { name, summary, load } of COMMANDS) {
    const command = program.command(name).summary(summary).description(summary);
    if (name === wanted) load().define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help that was asked for.
    if (error.exitCode !== 0) process.exitCode = 2;
  } else {
    exitWithFailure(error instanceof InputError ? error.message : `unexpected ${error}`);
  }
}

// A reader such as `head` may leave early. That is no failure, and the verdict still stands.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') exitWithFailure(`cannot write the result: ${error.message}`);
});
process.stderr.on('error', () => {});

main(process.argv.slice(2)).catch(fail);
