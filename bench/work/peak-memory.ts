// Preloaded into a measured process, to report its peak resident memory in KiB.
process.on('exit', () => process.stderr.write(`\npeak ${process.resourceUsage().maxRSS}\n`));
