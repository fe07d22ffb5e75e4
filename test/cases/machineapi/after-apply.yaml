- id: cpms-deleted
  why: An active set owns the control plane Machines. A foreground delete, which is how Argo CD prunes, takes them with it.
  command: plan
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: check, namespace: openshift-machine-api}
    spec:
      selector:
        matchLabels: {machine.openshift.io/cluster-api-machine-role: worker}
      maxUnhealthy: 40%
      nodeStartupTimeout: 10m
      unhealthyConditions:
      - {type: Ready, status: 'False', timeout: 300s}
  previous:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: check, namespace: openshift-machine-api}
    spec:
      selector:
        matchLabels: {machine.openshift.io/cluster-api-machine-role: worker}
      maxUnhealthy: 40%
      nodeStartupTimeout: 10m
      unhealthyConditions:
      - {type: Ready, status: 'False', timeout: 300s}
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0abc}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
  expect: destructive
  basis: source-reading
  effect: machineapi/control-plane-deleted
- id: cpms-zero-value
  why: The operator compares decoded values, so stating a zero value rolls nothing.
  command: plan
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0abc}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
                deviceIndex: 0
  previous:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0abc}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
  expect: harmless
  basis: upstream-code
  effect: machineapi/control-plane-deferred
- id: mhc-now-deletes-healthy
  why: After this change the check deletes every healthy machine.
  command: plan
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: check, namespace: openshift-machine-api}
    spec:
      selector:
        matchLabels: {machine.openshift.io/cluster-api-machine-role: worker}
      nodeStartupTimeout: 10m
      unhealthyConditions:
      - {type: Ready, status: 'True', timeout: 300s}
  previous:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: check, namespace: openshift-machine-api}
    spec:
      selector:
        matchLabels: {machine.openshift.io/cluster-api-machine-role: worker}
      maxUnhealthy: 40%
      nodeStartupTimeout: 10m
      unhealthyConditions:
      - {type: Ready, status: 'False', timeout: 300s}
  expect: destructive
  basis: source-reading
  effect: machineapi/healthy-machines-deleted
- id: mhc-pool-booting
  why: Machines without a node count as unhealthy, so every new pool passes through this status.
  command: health
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineHealthCheck
    metadata: {name: demo-ab1cd-w, namespace: openshift-machine-api}
    spec:
      maxUnhealthy: 50%
      selector:
        matchExpressions:
        - key: machine.openshift.io/cluster-api-machineset
          operator: In
          values: [demo-ab1cd-w-eu-west-1a, demo-ab1cd-w-eu-west-1b, demo-ab1cd-w-eu-west-1c]
      unhealthyConditions:
      - {status: 'False', timeout: 5m, type: Ready}
      - {status: Unknown, timeout: 5m, type: Ready}
    status:
      expectedMachines: 3
      currentHealthy: 0
      remediationsAllowed: 0
      conditions:
      - {type: RemediationAllowed, status: 'False', severity: Warning, reason: TooManyUnhealthy, message: three machines have no node yet, lastTransitionTime: '2026-12-25T16:03:10Z'}
  expect: not-degraded
  basis: source-reading
- id: etcd-rolling
  why: A member is down during each restart of a rollout.
  command: health
  objects:
  - apiVersion: operator.openshift.io/v1
    kind: Etcd
    metadata: {name: cluster, generation: 2}
    spec: {managementState: Managed, logLevel: Debug}
    status:
      observedGeneration: 2
      latestAvailableRevision: 8
      nodeStatuses:
      - {nodeName: a, currentRevision: 7, targetRevision: 8}
      - {nodeName: b, currentRevision: 7}
      - {nodeName: c, currentRevision: 7}
      conditions:
      - {type: StaticPodsAvailable, status: 'True', lastTransitionTime: '2026-12-25T16:03:10Z'}
      - {type: EtcdMembersAvailable, status: 'True', lastTransitionTime: '2026-12-25T16:03:10Z'}
      - {type: NodeInstallerProgressing, status: 'True', lastTransitionTime: '2026-12-25T16:03:10Z'}
      - {type: EtcdMembersDegraded, status: 'True', reason: UnhealthyMembers, lastTransitionTime: '2026-12-25T16:03:10Z'}
  expect: not-degraded
  basis: source-reading
- id: boot-image-4.20
  why: Up to 4.20 the operator replaces the control plane for a new boot image.
  command: plan
  flags: [--openshift, '4.20']
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0def}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
  previous:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0abc}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
  expect: destructive
  basis: upstream-code
  effect: machineapi/control-plane-replaced
- id: boot-image-4.21
  why: From 4.21 it does not.
  command: plan
  flags: [--openshift, '4.21']
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0def}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
  previous:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0abc}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
  expect: harmless
  basis: upstream-code
  effect: machineapi/control-plane-deferred
- id: boot-image-release-unknown
  why: With no release stated, the gate assumes the worse outcome.
  command: plan
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0def}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
  previous:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata: {name: cluster, namespace: openshift-machine-api}
    spec:
      replicas: 3
      state: Active
      selector:
        matchLabels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          failureDomains:
            platform: AWS
            aws:
            - placement: {availabilityZone: eu-west-1a}
              subnet: {type: ID, id: subnet-0abc}
            - placement: {availabilityZone: eu-west-1b}
              subnet: {type: ID, id: subnet-0abd}
          metadata:
            labels: {machine.openshift.io/cluster-api-cluster: demo-ab1cd, machine.openshift.io/cluster-api-machine-role: master, machine.openshift.io/cluster-api-machine-type: master}
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami: {id: ami-0abc}
                instanceType: m6i.xlarge
                placement: {region: eu-west-1, availabilityZone: eu-west-1a}
                subnet: {id: subnet-0abc}
                securityGroups:
                - {id: sg-0abc}
                iamInstanceProfile: {id: profile}
                userDataSecret: {name: worker-user-data}
                credentialsSecret: {name: aws-cloud-credentials}
  expect: destructive
  basis: upstream-code
  effect: machineapi/control-plane-replaced
