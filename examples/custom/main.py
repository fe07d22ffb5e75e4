"""A construct and a rule of your own, for a CRD of your own. main.ts is the same app in TypeScript."""

from typing import Any, Optional

from cdk8s import ApiObjectMetadata, Chart, Duration
from cdk8s_platform import App, CustomRule, IRuleContext, Resource, SynthValidationOptions
from constructs import Construct


class Queue(Resource):
    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        retention: Duration,
        partitions: Optional[int] = None,
        dead_letters: Optional["Queue"] = None,
        **props: Any,
    ) -> None:
        spec = {
            "partitions": partitions,
            "retentionSeconds": retention.to_seconds(),
            "deadLetterQueue": dead_letters.name if dead_letters else None,
        }
        super().__init__(scope, id, api_version="messaging.example.org/v1", kind="Queue", body={"spec": spec}, **props)
        if dead_letters:
            self.add_dependency(dead_letters)


class DeadLettersOutlive(CustomRule):
    def __init__(self) -> None:
        super().__init__(
            id="acme/dead-letters-outlive",
            summary="A dead-letter queue keeps its messages at least as long as the queue that feeds it.",
            kinds=["Queue.messaging.example.org"],
        )

    def check(self, context: IRuleContext) -> None:
        name = context.value_at("spec.deadLetterQueue")
        target = context.find_object("Queue", name) if name else None
        kept = target.get("spec", {}).get("retentionSeconds") if target else None
        if kept and kept < (context.value_at("spec.retentionSeconds") or 0):
            context.report("spec.deadLetterQueue", f"{name} keeps messages for only {kept} seconds", "raise its retention")


app = App(edition=2, validation=SynthValidationOptions(rules=[DeadLettersOutlive()], schemas=["queue-crd.yaml"]))
shop = Chart(app, "shop", namespace="shop")

failed = Queue(shop, "FailedOrders", retention=Duration.days(14))
Queue(
    shop,
    "Orders",
    partitions=6,
    retention=Duration.days(2),
    dead_letters=failed,
    metadata=ApiObjectMetadata(labels={"team": "checkout"}),
)

app.synth()
