"""A Pulumi component that deploys a cdk8s chart. Copy this file into your program."""

import asyncio

import pulumi
from cdk8s_platform import Pulumi, Severity

IDENTITY = ("apiVersion", "kind", "name", "namespace")


class ChartDeployment(pulumi.ComponentResource):
    """Checks a chart against the stack's state, and deploys each of its objects.

    `chart` is a function that builds a new app and returns the chart. It gets the values of `inputs` as keyword arguments.
    While an input is unknown, a preview takes its value from the last update, or else from `stand_ins`.
    `resources` is an Output of the resources by logical name.
    """

    def __init__(self, name, chart, inputs=None, stand_ins=None, opts=None):
        super().__init__("cdk8s-platform:index:ChartDeployment", name, None, opts)
        outputs = {key: pulumi.Output.from_input(value) for key, value in (inputs or {}).items()}
        self.resources = pulumi.Output.from_input(self._deploy(chart, outputs, stand_ins or {}, opts and opts.parent))

    async def _deploy(self, chart, inputs, stand_ins, parent):
        stack = await read_stack()
        record = stack.get(await self.urn.future(), {}).get("outputs", {})
        known = {key: await value.future() for key, value in inputs.items() if await value.is_known()}
        available = {**stand_ins, **record.get("inputs", {}), **known}
        unknown = ", ".join(sorted(inputs.keys() - known.keys()))
        if inputs.keys() - available.keys():
            pulumi.log.warn(f"Not known yet: {unknown}. Without stand_ins, this preview lists and checks no object.", self)
            return pulumi.UNKNOWN
        if unknown:
            pulumi.log.warn(f"Not known yet: {unknown}. This preview takes the values of the last update, or else stand_ins.", self)

        scope = chart(**{key: available[key] for key in inputs})
        listed = Pulumi.resources(scope, format_version=2)
        objects = {urn: resource for urn, resource in stack.items() if resource["type"].startswith("kubernetes:")}
        self._report(Pulumi.plan(scope, stack=objects, deletable=record.get("deletable")))

        has_secret = any([await value.is_secret() for value in inputs.values()])
        sources = [source for value in inputs.values() for source in await value.resources()]
        resources = {}
        for each in listed:
            resources[each.name] = self._register(each, has_secret, sources + [resources[name] for name in each.depends_on], parent)
        self.register_outputs({"inputs": inputs, "deletable": [each.name for each in listed if not each.retain_on_delete]})
        return resources

    def _report(self, plan):
        for change in plan.changes:
            for effect in change.effects:
                log = pulumi.log.warn if effect.disruptive else pulumi.log.info
                log(f"{change.object.kind}/{change.object.name}: {effect.message} [{effect.id}]", self)
        for notice in plan.notices:
            pulumi.log.info(f"[{notice.construct_path}] {notice.message}", self)
        for finding in plan.findings:
            log = pulumi.log.error if finding.severity == Severity.ERROR else pulumi.log.warn
            log(f"{finding.object.kind}/{finding.object.name} {finding.path}: {finding.message}; {finding.hint} [{finding.rule}]", self)
        if any(finding.severity == Severity.ERROR for finding in plan.findings):
            raise pulumi.RunError("the cluster would refuse this update")

    def _register(self, resource, has_secret, depends_on, parent):
        # Any field may hold a secret input, so all of them are marked. The provider marks a Secret's entries itself.
        manifest = resource.manifest
        hidden = [*manifest.keys() - IDENTITY, "status", "__inputs"] if has_secret else resource.secret_fields
        if has_secret:
            manifest = hide({**manifest, "metadata": hide(manifest["metadata"])}, keep="metadata")
        aliases = [
            pulumi.Alias(name=name, type_=token, parent=place)
            for name in [resource.name, *resource.aliases]
            for token in [resource.type, *resource.type_aliases]
            for place in [self, parent or pulumi.ROOT_STACK_RESOURCE]
        ]
        options = pulumi.ResourceOptions(
            parent=self,
            depends_on=depends_on,
            aliases=aliases[1:],
            ignore_changes=resource.ignore_changes,
            retain_on_delete=resource.retain_on_delete or None,
            additional_secret_outputs=hidden,
        )
        return pulumi.CustomResource(resource.type, resource.name, {"spec": None, "status": None, **manifest}, options)


def hide(fields, keep=None):
    return {key: value if key in (*IDENTITY, keep) else pulumi.Output.secret(value) for key, value in fields.items()}


async def read_stack(attempts=5):
    """The `type` and `outputs` of the stack's resources, by URN."""
    name = f"{pulumi.get_organization()}/{pulumi.get_project()}/{pulumi.get_stack()}"
    try:
        result = await pulumi.runtime.invoke_async("pulumi:pulumi:readStackResourceOutputs", {"stackName": name})
    except Exception:
        # A read fails while an update is writing to a local backend.
        if attempts == 1:
            raise
        await asyncio.sleep(0.2)
        return await read_stack(attempts - 1)
    return result.get("outputs", {})
