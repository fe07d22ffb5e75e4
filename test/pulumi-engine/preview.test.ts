import { AMI, ZONE, configMap, entriesOf, exists, machineSet, namespace, postgreSql, secret } from './objects';
import { describeWithPulumi } from './stack';

const AWS = `machineapi.Provider.aws({ ami: '${AMI}', instanceType: 'm6i.large' })`;

describeWithPulumi('previews and Outputs on the real engine', (server, newStack) => {
  beforeAll(() => server.create(namespace('openshift-machine-api')));

  test('a lower PostgreSQL version stops the preview and the update, and nothing is sent', async () => {
    const program = (version: string, more = '') => `const chart = newChart('default'); new appcat.PostgreSql(chart, 'Db', { version: '${version}' }); ${more};
      new ChartDeployment('main', { chart });`;
    const stack = await newStack();
    await stack.up(program('17'));

    const refusal = { ok: false, steps: [], log: expect.stringMatching(/\[main\/Db\] .*majorVersion: .*"16".*\[appcat\/pg-/) };
    expect(await stack.preview(program('16', 'add(chart, "ConfigMap", "beside")'))).toEqual(refusal);
    expect(await stack.tryUp()).toEqual(refusal);
    expect((await server.get(postgreSql('db'))).spec.parameters.service.majorVersion).toBe('17');
    expect(await exists(server, configMap('beside'))).toBe(false);
  });

  test('the preview warns of a destructive update and a destructive delete, and failOn stops them', async () => {
    const program = (zones: string[], replicas: number, options = '') => `const chart = newChart();
      new machineapi.MachinePool(chart, 'Pool', { infrastructureId: 'effects', zones: ${JSON.stringify(zones)}, provider: ${AWS}, replicas: ${replicas} });
      new ChartDeployment('main', { chart, ${options} });`;
    const stack = await newStack();
    await stack.up(program([ZONE, 'eu-west-1b'], 4));

    const { ok, log } = await stack.preview(program([ZONE], 1));
    expect(ok).toBe(true);
    expect(log).toMatch(/^warning: .*update MachineSet\S+1a \(destructive\).*\[machineapi\/scaled-down\]/m);
    expect(log).toMatch(/^warning: .*delete MachineSet\S+1b \(destructive\).*\[machineapi\/set-deleted\]/m);
    expect(await stack.tryUp(program([ZONE], 1, 'failOn: "destructive"'))).toMatchObject({ ok: false, steps: [] });
    // The failed update must not make the stack forget what it deployed.
    expect((await stack.preview(program([ZONE], 1))).log).toContain('[machineapi/set-deleted]');
  });

  test('a secret Output is in the state only encrypted, whatever object it lands in', async () => {
    const program = (password: string) => `new ChartDeployment('main', { inputs: { password: ${password}, plain: 'visible' }, chart({ password, plain }) {
      const chart = newChart('default');
      add(chart, 'ConfigMap', 'settings', { data: { encoded: Buffer.from(password).toString('hex'), url: 'db://shop:' + password + '@db', plain } });
      new servicebinding.BindingSecret(chart, 'Login', { type: 'smtp', password });
      new servicebinding.ServiceBinding(chart, 'Bound', {
        service: SecretRef.fromName(password), type: 'smtp', workload: servicebinding.Workload.fromName(servicebinding.WorkloadKind.DEPLOYMENT, 'api'),
      });
      new machineapi.MachineSet(chart, 'Set', { infrastructureId: 'secret', zone: '${ZONE}', replicas: 0, metadata: { namespace: 'openshift-machine-api', labels: { [password]: 'x' } },
        provider: machineapi.Provider.aws({ ami: '${AMI}', instanceType: 'm6i.large', tags: [{ name: 'token', value: password }] }) });
      return chart;
    } });`;
    const formsOf = (password: string) => [password, ...(['hex', 'base64'] as const).map(encoding => Buffer.from(password).toString(encoding))];
    const leaked = (...passwords: string[]) => passwords.flatMap(formsOf).filter(form => stack.state.includes(form));
    const stack = await newStack();

    await stack.up(program('"open-sesame"'));
    expect(leaked('open-sesame')).toHaveLength(2);
    await stack.up(program('pulumi.secret("open-sesame")'));
    expect(leaked('open-sesame')).toEqual([]);
    const { log } = await stack.up(program('pulumi.secret("shut-sesame")'), '--refresh');
    expect(leaked('open-sesame', 'shut-sesame')).toEqual([]);

    expect(log).not.toContain('sesame');
    expect(stack.state).toMatch(/"plain": ?"visible"/);
    expect(entriesOf(await server.get(secret('login'))).password).toBe('shut-sesame');
  });

  test('a preview with an unknown Output lists and checks the objects, and says what it could not', async () => {
    // The id is unknown while its ConfigMap is created or replaced, because the provider cannot preview one that holds an unknown value.
    const program = (revision: number, more = '') => `
      const source = new (class extends pulumi.CustomResource {})('kubernetes:core/v1:ConfigMap', 'source', {
        apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'source' }, data: { revision: '${revision}' },
      });
      const main = new ChartDeployment('main', { inputs: { infrastructureId: source.id.apply(() => 'late') }, chart({ infrastructureId }) {
        const chart = newChart();
        new machineapi.MachineSet(chart, 'Set', { infrastructureId, zone: '${ZONE}', provider: ${AWS}, replicas: 1 });
        add(chart, 'ConfigMap', 'certain');
        ${more};
        return chart;
      } });
      exports.name = main.resourceOf('main/Set').metadata.name;`;
    const stack = await newStack();

    const first = await stack.preview(program(1));
    expect([first.ok, first.steps.sort()]).toEqual([true, ['create ConfigMap/certain', expect.stringMatching(/^create MachineSet.*unknown/), 'create source']]);
    expect(first.log).toMatch(/^warning: .*Not known yet: infrastructureId\..* for: main\/Set\./m);
    const faulty = 'new machineapi.MachineAutoscaler(chart, "Range", { machineSet: machineapi.MachineSet.fromMachineSetName("other"), minReplicas: 6, maxReplicas: 3 })';
    expect(await stack.preview(program(1, faulty))).toMatchObject({ ok: false, log: expect.stringContaining('[machineapi/ma-range]') });

    await stack.up(program(1));
    expect(await exists(server, machineSet((await stack.outputs()).name))).toBe(true);
    const later = await stack.preview(program(2));
    expect(later.log).toContain('Not known yet');
    expect([later.ok, later.steps.filter(step => !step.endsWith(' source'))]).toEqual([true, [expect.stringMatching(/^update MachineSet.*\/late-/)]]);
    expect((await stack.up()).steps.filter(step => !step.endsWith(' source'))).toEqual([]);
  });
});
