/** A fault in what the user gave, as opposed to a bug here. Its message is complete, and the command line prints it without a stack. */
export class InputError extends Error {
}
