/** The Gardener releases in which a behaviour changed. The releases of the fields themselves are in the schemas. */
export const SINCE = {
  /** `globallyEnabled` is gone. Until then it stood for `autoEnable: [shoot]`. */
  autoEnableOnly: '1.123',
  /** The values in a seed selector's expressions must be legal label values. */
  selectorValuesChecked: '1.127',
  /** The operator's webhook validates the whole Extension on update. Until then it compared only `primary`. */
  extensionValidated: '1.134',
  /** The server labels a Seed with its provider, its region and its enabled extensions. */
  seedLabels: '1.134',
  caBundle: '1.136',
  /** An installation may name a shoot, and SelfHostedShootExposure is an extension kind. */
  selfHostedShoots: '1.138',
  /** A Garden with backups needs a BackupEntry controller too. */
  gardenBackupEntry: '1.142',
  /** An installation may name both a seed and a shoot, and may gain or lose its seed. */
  seedAndShoot: '1.143',
  /** Helm values are templates. Until then braces in them were plain text. */
  placeholders: '1.147',
  endpointUpdate: '1.148',
};
