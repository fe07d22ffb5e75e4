// What the name of an instance type tells about its hardware. The clouds name their series by these patterns.

/** The series of one cloud. */
export interface Hardware {
  /** The field of a provider value that names the instance type. */
  readonly field: string;
  readonly arm: RegExp;
  /** Types that come with GPUs or other accelerators. */
  readonly accelerated: RegExp;
}

/** By platform. */
export const HARDWARE: Readonly<Partial<Record<string, Hardware>>> = {
  aws: { field: 'instanceType', arm: /^(?:a1|[a-z]+\d+g)[a-z\d-]*\./, accelerated: /^(?:p|g|gr|f|dl|inf|trn|vt)\d/ },
  azure: { field: 'vmSize', arm: /^Standard_[A-Z]+[\d-]+[a-z]*p[a-z]*_/i, accelerated: /^Standard_N/i },
  gcp: { field: 'machineType', arm: /^(?:[a-z]\da|a4x)-/, accelerated: /^[ag]\d/ },
};

/** Azure's general sizes whose name has no `s` among its features, which stands for premium storage. */
export const WITHOUT_PREMIUM_STORAGE = /^Standard_[ADE]\d+[a-rt-z]*_v[2-5]$/i;
