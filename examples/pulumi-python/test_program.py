import runpy

import pulumi
import pytest
from cdk8s import ApiObject, Chart, JsonPatch
from cdk8s_platform import App, appcat

from chart_deployment import ChartDeployment


class Mocks(pulumi.runtime.Mocks):
    def __init__(self, stack):
        self.stack = stack
        self.objects = {}

    def new_resource(self, args):
        if args.typ.startswith("kubernetes:"):
            self.objects[args.name] = args
        return args.name, args.inputs

    def call(self, args):
        return {"outputs": self.stack}


def run(program, stack=None):
    """Runs a program on Pulumi's mocks, and returns the Kubernetes objects that it registers."""
    mocks = Mocks(stack or {})
    pulumi.runtime.set_mocks(mocks, project="platform", organization="example")
    pulumi.runtime.set_all_config({"platform:infrastructureId": "prod-x7k2p"})
    pulumi.runtime.test(program)()
    return mocks.objects


def test_registers_each_object_and_patches_the_singleton():
    def program():
        exports = runpy.run_path("__main__.py")
        return pulumi.Output.all(exports["cluster"].resources, exports["shop"].resources)

    assert {name: args.typ for name, args in run(program).items()} == {
        "Etcd.operator.openshift.io/cluster": "kubernetes:operator.openshift.io/v1:EtcdPatch",
        "MachineSet.machine.openshift.io/openshift-machine-api/prod-x7k2p-workers-eu-west-1a": "kubernetes:machine.openshift.io/v1beta1:MachineSet",
        "VSHNPostgreSQL.vshn.appcat.vshn.io/default/db": "kubernetes:vshn.appcat.vshn.io/v1:VSHNPostgreSQL",
    }


def test_keeps_a_secret_input_secret():
    def chart(token):
        scope = Chart(App(), "shop")
        settings = ApiObject(scope, "Settings", api_version="v1", kind="ConfigMap", metadata={"name": "settings"})
        settings.add_json_patch(JsonPatch.add("/data", {"token": token}))
        return scope

    objects = run(lambda: ChartDeployment("shop", chart, {"token": pulumi.Output.secret("hush")}).resources)

    assert pulumi.runtime.rpc.is_rpc_secret(objects["ConfigMap/settings"].inputs["data"])


def test_stops_a_lower_postgresql_version():
    def chart(version):
        scope = Chart(App(), "shop", namespace="shop")
        appcat.PostgreSql(scope, "Db", version=version)
        return scope

    (claim,) = run(lambda: ChartDeployment("shop", chart, {"version": "17"}).resources).values()
    stack = {f"urn:pulumi:test::platform::{claim.typ}::{claim.name}": {"type": claim.typ, "outputs": claim.inputs}}

    with pytest.raises(pulumi.RunError, match="would refuse"):
        run(lambda: ChartDeployment("shop", chart, {"version": "16"}).resources, stack)
