// A construct and a rule of your own, for a CRD of your own. main.py is the same app in Python.
import { Chart, Duration } from 'cdk8s';
import { Construct } from 'constructs';
import { App, IRule, Resource, ResourceProps } from 'cdk8s-platform';

interface QueueProps extends ResourceProps {
  readonly partitions?: number;
  readonly retention: Duration;
  /** Where the messages go that no consumer could handle. */
  readonly deadLetters?: Queue;
}

class Queue extends Resource {
  constructor(scope: Construct, id: string, { partitions, retention, deadLetters, ...props }: QueueProps) {
    super(scope, id, {
      ...props,
      apiVersion: 'messaging.example.org/v1',
      kind: 'Queue',
      body: { spec: { partitions, retentionSeconds: retention.toSeconds(), deadLetterQueue: deadLetters?.name } },
    });
    if (deadLetters) this.addDependency(deadLetters);
  }
}

const deadLettersOutlive: IRule = {
  id: 'acme/dead-letters-outlive',
  summary: 'A dead-letter queue keeps its messages at least as long as the queue that feeds it.',
  kinds: ['Queue.messaging.example.org'],
  check(context) {
    const name = context.valueAt('spec.deadLetterQueue');
    const kept = name && context.findObject('Queue', name)?.spec?.retentionSeconds;
    if (kept && kept < context.valueAt('spec.retentionSeconds')) {
      context.report('spec.deadLetterQueue', `${name} keeps messages for only ${kept} seconds`, 'raise its retention');
    }
  },
};

const app = new App({ edition: 2, validation: { rules: [deadLettersOutlive], schemas: ['queue-crd.yaml'] } });
const shop = new Chart(app, 'shop', { namespace: 'shop' });

const failed = new Queue(shop, 'FailedOrders', { retention: Duration.days(14) });
new Queue(shop, 'Orders', { partitions: 6, retention: Duration.days(2), deadLetters: failed, metadata: { labels: { team: 'checkout' } } });

app.synth();
