"""This app fails on purpose: the autoscaler's minimum is above its maximum."""

from cdk8s import Chart
from cdk8s_platform import App, machineapi

app = App()
machineapi.MachineAutoscaler(
    Chart(app, "cluster"),
    "Workers",
    machine_set=machineapi.MachineSet.from_machine_set_name("workers"),
    min_replicas=6,
    max_replicas=3,
)
app.synth()
