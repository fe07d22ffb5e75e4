import { familiesWithCases } from './support/cases';
import { describeFaultCases } from './support/fault-cases';

for (const family of familiesWithCases()) describeFaultCases(`${family}/cases.yaml`);
