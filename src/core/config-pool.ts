/** A group of nodes that share a configuration, and that machines can join. A `machineconfig.MachineConfigPool` is one. */
export interface IConfigPool {
  /** The labels that make a Node a member. */
  readonly nodeLabels: { [key: string]: string };
}
