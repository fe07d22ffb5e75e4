- id: gcp-spot-4.18
  why: 4.18 drops the field, and bills the machines in full.
  command: validate
  flags:
  - --platform
  - gcp
  - --openshift
  - '4.18'
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: gcp-0
      namespace: openshift-machine-api
    spec:
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machineset: gcp-0
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo-ab1cd
            machine.openshift.io/cluster-api-machineset: gcp-0
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: GCPMachineProviderSpec
              region: europe-west4
              zone: europe-west4-a
              machineType: n2-standard-4
              disks:
              - boot: true
                autoDelete: true
                sizeGb: 128
                type: pd-ssd
                image: projects/p/global/images/i
              networkInterfaces:
              - network: n
                subnetwork: s
              serviceAccounts:
              - email: a@p.example
                scopes:
                - s
              userDataSecret:
                name: worker-user-data
              credentialsSecret:
                name: gcp-cloud-credentials
              provisioningModel: Spot
              onHostMaintenance: Terminate
              restartPolicy: Never
  expect: warn
  path: spec.template.spec.providerSpec.value.provisioningModel
  rule: machineapi/value-unknown
  basis: upstream-code
- id: gcp-spot-4.22
  why: 4.22 has spot machines.
  command: validate
  flags:
  - --platform
  - gcp
  - --openshift
  - '4.22'
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: gcp-0
      namespace: openshift-machine-api
    spec:
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machineset: gcp-0
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo-ab1cd
            machine.openshift.io/cluster-api-machineset: gcp-0
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: GCPMachineProviderSpec
              region: europe-west4
              zone: europe-west4-a
              machineType: n2-standard-4
              disks:
              - boot: true
                autoDelete: true
                sizeGb: 128
                type: pd-ssd
                image: projects/p/global/images/i
              networkInterfaces:
              - network: n
                subnetwork: s
              serviceAccounts:
              - email: a@p.example
                scopes:
                - s
              userDataSecret:
                name: worker-user-data
              credentialsSecret:
                name: gcp-cloud-credentials
              provisioningModel: Spot
              onHostMaintenance: Terminate
              restartPolicy: Never
  expect: accept
  basis: upstream-code
- id: event-ttl-4.18
  why: The CRD of 4.18 lacks the field.
  command: validate
  flags:
  - --platform
  - aws
  - --openshift
  - '4.18'
  objects:
  - apiVersion: operator.openshift.io/v1
    kind: KubeAPIServer
    metadata:
      name: cluster
    spec:
      eventTTLMinutes: 60
  expect: reject
  path: spec.eventTTLMinutes
  rule: schema/unknown-field
  basis: upstream-code
- id: event-ttl-4.22
  why: The CRD of 4.22 has the field.
  command: validate
  flags:
  - --platform
  - aws
  - --openshift
  - '4.22'
  objects:
  - apiVersion: operator.openshift.io/v1
    kind: KubeAPIServer
    metadata:
      name: cluster
    spec:
      eventTTLMinutes: 60
  expect: accept
  basis: upstream-code
- id: cpms-prefix-4.18
  why: The CRD of 4.18 lacks the field.
  command: validate
  flags:
  - --platform
  - aws
  - --openshift
  - '4.18'
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata:
      name: cluster
      namespace: openshift-machine-api
    spec:
      replicas: 3
      state: Inactive
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          metadata:
            labels:
              machine.openshift.io/cluster-api-cluster: demo-ab1cd
              machine.openshift.io/cluster-api-machine-role: master
              machine.openshift.io/cluster-api-machine-type: master
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami:
                  id: ami-0abc
                instanceType: m6i.xlarge
                placement:
                  region: eu-west-1
                  availabilityZone: eu-west-1a
                subnet:
                  id: subnet-0abc
                securityGroups:
                - id: sg-0abc
                iamInstanceProfile:
                  id: profile
                userDataSecret:
                  name: worker-user-data
                credentialsSecret:
                  name: aws-cloud-credentials
      machineNamePrefix: cp
  expect: reject
  path: spec.machineNamePrefix
  rule: schema/unknown-field
  basis: upstream-code
- id: cpms-prefix-4.22
  why: The CRD of 4.22 has the field.
  command: validate
  flags:
  - --platform
  - aws
  - --openshift
  - '4.22'
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata:
      name: cluster
      namespace: openshift-machine-api
    spec:
      replicas: 3
      state: Inactive
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          metadata:
            labels:
              machine.openshift.io/cluster-api-cluster: demo-ab1cd
              machine.openshift.io/cluster-api-machine-role: master
              machine.openshift.io/cluster-api-machine-type: master
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami:
                  id: ami-0abc
                instanceType: m6i.xlarge
                placement:
                  region: eu-west-1
                  availabilityZone: eu-west-1a
                subnet:
                  id: subnet-0abc
                securityGroups:
                - id: sg-0abc
                iamInstanceProfile:
                  id: profile
                userDataSecret:
                  name: worker-user-data
                credentialsSecret:
                  name: aws-cloud-credentials
      machineNamePrefix: cp
  expect: accept
  basis: upstream-code
- id: gcp-tdx-4.18
  why: The webhook of 4.18 knows only Enabled and Disabled.
  command: validate
  flags:
  - --platform
  - gcp
  - --openshift
  - '4.18'
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: gcp-0
      namespace: openshift-machine-api
    spec:
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machineset: gcp-0
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo-ab1cd
            machine.openshift.io/cluster-api-machineset: gcp-0
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: GCPMachineProviderSpec
              region: europe-west4
              zone: europe-west4-a
              machineType: c3-standard-4
              disks:
              - boot: true
                autoDelete: true
                sizeGb: 128
                type: pd-ssd
                image: projects/p/global/images/i
              networkInterfaces:
              - network: n
                subnetwork: s
              serviceAccounts:
              - email: a@p.example
                scopes:
                - s
              userDataSecret:
                name: worker-user-data
              credentialsSecret:
                name: gcp-cloud-credentials
              confidentialCompute: IntelTrustedDomainExtensions
              onHostMaintenance: Terminate
  expect: reject
  path: spec.template.spec.providerSpec.value.confidentialCompute
  rule: machineapi/gcp-confidential
  basis: upstream-code
- id: gcp-tdx-4.22
  why: The webhook of 4.22 knows Intel TDX.
  command: validate
  flags:
  - --platform
  - gcp
  - --openshift
  - '4.22'
  objects:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: gcp-0
      namespace: openshift-machine-api
    spec:
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machineset: gcp-0
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo-ab1cd
            machine.openshift.io/cluster-api-machineset: gcp-0
        spec:
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: GCPMachineProviderSpec
              region: europe-west4
              zone: europe-west4-a
              machineType: c3-standard-4
              disks:
              - boot: true
                autoDelete: true
                sizeGb: 128
                type: pd-ssd
                image: projects/p/global/images/i
              networkInterfaces:
              - network: n
                subnetwork: s
              serviceAccounts:
              - email: a@p.example
                scopes:
                - s
              userDataSecret:
                name: worker-user-data
              credentialsSecret:
                name: gcp-cloud-credentials
              confidentialCompute: IntelTrustedDomainExtensions
              onHostMaintenance: Terminate
  expect: accept
  basis: upstream-code
- id: aws-host-master-4.18
  why: The webhook of 4.18 admits a control plane on dedicated hosts.
  command: validate
  flags:
  - --platform
  - aws
  - --openshift
  - '4.18'
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata:
      name: cluster
      namespace: openshift-machine-api
    spec:
      replicas: 3
      state: Inactive
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          metadata:
            labels:
              machine.openshift.io/cluster-api-cluster: demo-ab1cd
              machine.openshift.io/cluster-api-machine-role: master
              machine.openshift.io/cluster-api-machine-type: master
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami:
                  id: ami-0abc
                instanceType: m6i.xlarge
                placement:
                  region: eu-west-1
                  availabilityZone: eu-west-1a
                  tenancy: host
                subnet:
                  id: subnet-0abc
                securityGroups:
                - id: sg-0abc
                iamInstanceProfile:
                  id: profile
                userDataSecret:
                  name: worker-user-data
                credentialsSecret:
                  name: aws-cloud-credentials
  expect: accept
  basis: upstream-code
- id: aws-host-master-4.22
  why: The webhook of 4.22 refuses a control plane on dedicated hosts.
  command: validate
  flags:
  - --platform
  - aws
  - --openshift
  - '4.22'
  objects:
  - apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    metadata:
      name: cluster
      namespace: openshift-machine-api
    spec:
      replicas: 3
      state: Inactive
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo-ab1cd
          machine.openshift.io/cluster-api-machine-role: master
          machine.openshift.io/cluster-api-machine-type: master
      template:
        machineType: machines_v1beta1_machine_openshift_io
        machines_v1beta1_machine_openshift_io:
          metadata:
            labels:
              machine.openshift.io/cluster-api-cluster: demo-ab1cd
              machine.openshift.io/cluster-api-machine-role: master
              machine.openshift.io/cluster-api-machine-type: master
          spec:
            providerSpec:
              value:
                apiVersion: machine.openshift.io/v1beta1
                kind: AWSMachineProviderConfig
                ami:
                  id: ami-0abc
                instanceType: m6i.xlarge
                placement:
                  region: eu-west-1
                  availabilityZone: eu-west-1a
                  tenancy: host
                subnet:
                  id: subnet-0abc
                securityGroups:
                - id: sg-0abc
                iamInstanceProfile:
                  id: profile
                userDataSecret:
                  name: worker-user-data
                credentialsSecret:
                  name: aws-cloud-credentials
  expect: reject
  path: spec.template.machines_v1beta1_machine_openshift_io.spec.providerSpec.value.placement.tenancy
  rule: machineapi/aws-host-master
  basis: upstream-code
