import { gardener } from '../../src';
import { loadCases } from '../support/cases';

const { Installed, Placement } = gardener;

describe.each(loadCases('gardener/placement.yaml'))('$id: $why', ({ objects, installed, blocked = [] }) => {
  const complete = Placement.forManifests(objects, { complete: true }).seeds;

  test('the whole garden gives what upstream installs', () => {
    const yes = complete.map(({ name, extensions }) => [name, extensions.filter(entry => entry.installed === 'yes').map(entry => entry.name)]);
    expect(Object.fromEntries(yes)).toEqual(installed);
    expect(complete.filter(seed => seed.blocked).map(seed => seed.name)).toEqual(blocked);
    expect(complete.flatMap(seed => seed.extensions).filter(entry => ![Installed.YES, Installed.NO].includes(entry.installed))).toEqual([]);
  });

  test('without the shoots and backups, no definite answer is wrong', () => {
    const partial = Placement.forManifests(objects.filter(({ kind }: any) => !/^(Shoot|Backup)/.test(kind))).seeds;
    expect(partial.filter(seed => seed.blocked)).toEqual([]);
    for (const seed of partial.filter(({ name }) => !blocked.includes(name))) {
      const definite = seed.extensions.filter(entry => [Installed.YES, Installed.NO].includes(entry.installed));
      expect(definite.map(entry => entry.installed)).toEqual(definite.map(entry => installed[seed.name].includes(entry.name) ? 'yes' : 'no'));
    }
  });
});
