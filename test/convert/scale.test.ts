import { Execution } from '../../src/convert/statement';
import { convertManifests, runProgram } from '../support/programs';

const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index));
const claim = (metadata: object, service: object) => ({
  apiVersion: 'vshn.appcat.vshn.io/v1',
  kind: 'VSHNPostgreSQL',
  metadata: { name: 'db', namespace: 'shop', ...metadata },
  spec: { parameters: { service: { majorVersion: '17', ...service } }, writeConnectionSecretToRef: { name: 'db' } },
});

test.each([
  ['users', (count: number) => claim({}, { access: times(count, index => ({ user: `u${index}`, ...index % 2 && { database: `d${index}` } })) })],
  ['annotations', (count: number) => claim({ annotations: Object.fromEntries(times(count, index => [`a${index}`, 'x'])) }, {})],
])('the number of trial renders does not grow with the %s', (_, make) => {
  const render = jest.spyOn(Execution.prototype, 'render');
  const [few, many] = [50, 500].map(count => {
    render.mockClear();
    const { program, objects } = convertManifests([make(count)]);
    expect([objects[0].isL2, objects[0].mended, runProgram(program)]).toEqual([true, false, [make(count)]]);
    return render.mock.calls.length;
  });
  expect(many).toBe(few);
});
