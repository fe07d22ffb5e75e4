# Gardener v1.149.3. Objects are applied in list order, with strict field validation.
# path is the field in the manifest, also where the server names no field or another one.
# basis: upstream-code = upstream's decoding, defaulting, validation, admission or placement code was run on the case;
#        apiserver = kube-apiserver v1.34.3 with the Extension CRD; source-reading = read from upstream, not run end to end.
- id: gardener-001
  why: A chart named by one full OCI reference is the everyday form
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
  expect: accept
  basis: upstream-code

- id: gardener-002
  why: Tag and digest may both accompany a repository
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        repository: charts.example.org/garden/kelp
        tag: 1.4.0
        digest: sha256:280f8bb8c43d532f389ef0e2a5321220b0782b065205dcdfcb8d8f02ed5115b9
  expect: accept
  basis: upstream-code

- id: gardener-004
  why: An inline chart archive is still legal
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      rawChart: H4sIAAAAAAACA+3SPQrCQBDF8an3FHuCdTbEFGm9g/0UC4Z8GDYx4O1dBRHsFcH/r3nDa14zfRrm3eFkeQ1XGwf5BC2aun5k8Z6q+/i6733UporiVb7gsqyWy7z8J5u7Y8pLd55av1VusjG1vi9P4bZnrSEGdQIAAAAAAAAAAAAAAAAA+CU3fnJL2QAoAAA=
      values:
        replicas: 2
  expect: accept
  basis: upstream-code

- id: gardener-005
  why: A namespace on a cluster-scoped object is discarded by the server
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
      namespace: garden
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
  expect: accept
  basis: source-reading

- id: gardener-007
  why: Nested value maps and single braces in strings are not templates
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
      values:
        a:
          b:
            c: '{"x":1}'
  expect: accept
  basis: upstream-code

- id: gardener-008
  why: The v1beta1 form with type helm is still served
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerDeployment
    metadata:
      name: kelp
    type: helm
    providerConfig:
      chart: H4sIAAAAAAACA+3SPQrCQBDF8an3FHuCdTbEFGm9g/0UC4Z8GDYx4O1dBRHsFcH/r3nDa14zfRrm3eFkeQ1XGwf5BC2aun5k8Z6q+/i6733UporiVb7gsqyWy7z8J5u7Y8pLd55av1VusjG1vi9P4bZnrSEGdQIAAAAAAAAAAAAAAAAA+CU3fnJL2QAoAAA=
  expect: accept
  basis: upstream-code

- id: gardener-011
  why: rawChart and ociRepository exclude each other
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
      rawChart: H4sIAAAAAAACA+3SPQrCQBDF8an3FHuCdTbEFGm9g/0UC4Z8GDYx4O1dBRHsFcH/r3nDa14zfRrm3eFkeQ1XGwf5BC2aun5k8Z6q+/i6733UporiVb7gsqyWy7z8J5u7Y8pLd55av1VusjG1vi9P4bZnrSEGdQIAAAAAAAAAAAAAAAAA+CU3fnJL2QAoAAA=
  expect: reject
  rule: gardener/deploy-chart-xor
  path: helm
  basis: upstream-code

- id: gardener-012
  why: Values alone do not name a chart
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      values:
        replicas: 1
  expect: reject
  rule: gardener/deploy-chart-xor
  path: helm
  basis: upstream-code

- id: gardener-013
  why: rawChart must decode as base64
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      rawChart: ./charts/kelp.tgz
  expect: reject
  rule: schema/format
  path: helm.rawChart
  basis: upstream-code

- id: gardener-014
  why: A tag without ref or repository names nothing
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        tag: 1.4.0
  expect: reject
  rule: gardener/oci-source
  path: helm.ociRepository
  basis: upstream-code

- id: gardener-016
  why: A repository needs a tag or a digest
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        repository: charts.example.org/garden/kelp
  expect: reject
  rule: gardener/oci-version
  path: helm.ociRepository
  basis: upstream-code

- id: gardener-017
  why: 'A digest must carry the sha256: prefix'
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        repository: charts.example.org/garden/kelp
        digest: 280f8bb8c43d532f389ef0e2a5321220b0782b065205dcdfcb8d8f02ed5115b9
  expect: reject
  rule: gardener/oci-digest-prefix
  path: helm.ociRepository.digest
  basis: upstream-code

- id: gardener-019
  why: Compact JSON inside a string ends in two closing braces
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
      values:
        config: '{"log":{"level":"info"}}'
  expect: reject
  rule: gardener/values-stray-braces
  path: helm.values
  basis: upstream-code

- id: gardener-020
  why: A data key with a dot cannot be referenced
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
      values:
        cert: '{{ .resources.creds.data.tls.crt }}'
    resources:
    - name: creds
      resourceRef:
        apiVersion: v1
        kind: Secret
        name: kelp-creds
  expect: reject
  rule: gardener/values-template
  path: helm.values
  basis: upstream-code

- id: gardener-021
  why: A placeholder must name an entry of resources
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
      values:
        token: '{{ .resources.creds.data.token }}'
  expect: reject
  rule: gardener/values-undeclared
  path: helm.values
  basis: upstream-code

- id: gardener-023
  why: Resource aliases must differ
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
    resources:
    - name: creds
      resourceRef:
        apiVersion: v1
        kind: Secret
        name: kelp-creds
    - name: creds
      resourceRef:
        apiVersion: v1
        kind: ConfigMap
        name: kelp-creds
  expect: reject
  rule: gardener/resref-name
  path: resources[1].name
  basis: upstream-code

- id: gardener-024
  why: Only v1 Secrets and ConfigMaps can be referenced
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
    resources:
    - name: creds
      resourceRef:
        apiVersion: security.gardener.cloud/v1alpha1
        kind: WorkloadIdentity
        name: kelp-creds
  expect: reject
  rule: gardener/resref-target
  path: resources[0].resourceRef
  basis: upstream-code

- id: gardener-026
  why: A ref with neither tag nor digest is stored but cannot be pulled
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp
  expect: warn
  rule: gardener/oci-unpullable
  path: helm.ociRepository.ref
  basis: source-reading

- id: gardener-027
  why: Valid base64 that is not a gzip archive fails only on the seed
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      rawChart: bmFtZToga2VscAo=
  expect: warn
  rule: gardener/raw-not-archive
  path: helm.rawChart
  basis: source-reading

- id: gardener-028
  why: gardenlet overwrites gardener.seed.region
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
      values:
        gardener:
          seed:
            region: r9
  expect: warn
  rule: gardener/values-unusable
  path: helm.values.gardener.seed.region
  basis: source-reading

- id: gardener-030
  why: An alias starting with a digit passes validation but is not a parsable template
  objects:
  - apiVersion: v1
    kind: Secret
    metadata:
      name: kelp-creds
      namespace: garden
      labels:
        gardener.cloud/role: resource-reference
    stringData:
      token: placeholder
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
      values:
        token: '{{ .resources.2fa.data.token }}'
    resources:
    - name: 2fa
      resourceRef:
        apiVersion: v1
        kind: Secret
        name: kelp-creds
  expect: warn
  rule: gardener/values-unusable
  path: helm.values
  basis: upstream-code

- id: gardener-032
  why: No resources at all is fine with policy Always and a selector
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      deployment:
        deploymentRefs:
        - name: kelp
        policy: Always
        seedSelector:
          matchLabels:
            tier: edge
  expect: accept
  basis: upstream-code

- id: gardener-033
  why: A selector is allowed when every resource is secondary
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Worker
        type: nimbus
        primary: false
      deployment:
        deploymentRefs:
        - name: kelp
        seedSelector:
          matchExpressions:
          - key: tier
            operator: NotIn
            values:
            - lab
  expect: accept
  basis: upstream-code

- id: gardener-035
  why: autoEnable shoot needs no clusterCompatibility because that defaults to shoot
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
        autoEnable:
        - shoot
      deployment:
        deploymentRefs:
        - name: kelp
  expect: accept
  basis: upstream-code

- id: gardener-036
  why: workerlessSupported and an empty autoEnable are tolerated on other kinds
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: DNSRecord
        type: kelp
        workerlessSupported: true
        autoEnable: []
      deployment:
        deploymentRefs:
        - name: kelp
  expect: accept
  basis: upstream-code

- id: gardener-037
  why: continuousEndpointUpdate belongs to SelfHostedShootExposure
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: SelfHostedShootExposure
        type: kelp
        continuousEndpointUpdate: false
      deployment:
        deploymentRefs:
        - name: kelp
  expect: accept
  basis: upstream-code

- id: gardener-038
  why: One primary and one secondary may share a kind and type
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Network
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp-audit
    spec:
      resources:
      - kind: Network
        type: kelp
        primary: false
      deployment:
        deploymentRefs:
        - name: kelp-audit
  expect: accept
  basis: upstream-code

- id: gardener-039
  why: 47 characters is the longest registration name whose seed namespace still fits
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
    spec:
      deployment:
        deploymentRefs:
        - name: kelp
        policy: Always
  expect: accept
  basis: upstream-code

- id: gardener-040
  why: Spelling out the default primary, adding a resource and changing policy are legal updates
  previous:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Network
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Network
        type: kelp
        primary: true
      - kind: Extension
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp
        policy: Always
  expect: accept
  basis: upstream-code

- id: gardener-042
  why: DNSProvider is no longer an extension kind
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: DNSProvider
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp
  expect: reject
  rule: schema/enum
  path: spec.resources[0].kind
  basis: upstream-code

- id: gardener-043
  why: type must not be empty
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Network
        type: ''
      deployment:
        deploymentRefs:
        - name: kelp
  expect: reject
  rule: gardener/res-type
  path: spec.resources[0].type
  basis: upstream-code

- id: gardener-044
  why: The same kind and type twice, with only another kind between them
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Network
        type: kelp
      - kind: Worker
        type: kelp
      - kind: Network
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp
  expect: reject
  rule: gardener/res-duplicate
  path: spec.resources[2]
  basis: upstream-code

- id: gardener-045
  why: reconcileTimeout is only for kind Extension
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Worker
        type: kelp
        reconcileTimeout: 5m
      deployment:
        deploymentRefs:
        - name: kelp
  expect: reject
  rule: gardener/res-extension-only
  path: spec.resources[0].reconcileTimeout
  basis: upstream-code

- id: gardener-046
  why: continuousEndpointUpdate is refused on other kinds even when false
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
        continuousEndpointUpdate: false
      deployment:
        deploymentRefs:
        - name: kelp
  expect: reject
  rule: gardener/res-endpoint-update
  path: spec.resources[0].continuousEndpointUpdate
  basis: upstream-code

- id: gardener-048
  why: The cluster type garden exists only on the operator Extension
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
        clusterCompatibility:
        - garden
      deployment:
        deploymentRefs:
        - name: kelp
  expect: reject
  rule: schema/enum
  path: spec.resources[0].clusterCompatibility[0]
  basis: upstream-code

- id: gardener-049
  why: AfterWorker is only for reconcile
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
        lifecycle:
          delete: AfterWorker
      deployment:
        deploymentRefs:
        - name: kelp
  expect: reject
  rule: schema/enum
  path: spec.resources[0].lifecycle.delete
  basis: upstream-code

- id: gardener-050
  why: Durations have no day unit
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
        reconcileTimeout: 1d
      deployment:
        deploymentRefs:
        - name: kelp
  expect: reject
  rule: schema/format
  path: spec.resources[0].reconcileTimeout
  basis: upstream-code

- id: gardener-052
  why: Policies are case-sensitive
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp
        policy: always
  expect: reject
  rule: schema/enum
  path: spec.deployment.policy
  basis: upstream-code

- id: gardener-054
  why: Operator In needs values
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      deployment:
        deploymentRefs:
        - name: kelp
        policy: Always
        seedSelector:
          matchExpressions:
          - key: tier
            operator: In
  expect: reject
  rule: gardener/reg-selector-syntax
  path: spec.deployment.seedSelector.matchExpressions[0].values
  basis: upstream-code

- id: gardener-055
  why: At most one deployment can be referenced
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp
        - name: kelp-next
  expect: reject
  rule: gardener/reg-refs
  path: spec.deployment.deploymentRefs
  basis: upstream-code

- id: gardener-058
  why: The server misses this second primary because a later Network entry hides the first
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Network
        type: kelp
      - kind: Network
        type: reef
      deployment:
        deploymentRefs:
        - name: kelp
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp-fork
    spec:
      resources:
      - kind: Network
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp-fork
  expect: warn
  rule: gardener/duplicate-masked
  path: spec.resources[0]
  basis: upstream-code

- id: gardener-059
  why: The server misses a duplicate when another type of the same kind sits between
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Network
        type: kelp
      - kind: Network
        type: reef
      - kind: Network
        type: kelp
      deployment:
        deploymentRefs:
        - name: kelp
  expect: warn
  rule: gardener/duplicate-masked
  path: spec.resources[2]
  basis: upstream-code

- id: gardener-061
  why: A 48-character name gives a seed namespace of 64 characters
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
    spec:
      deployment:
        deploymentRefs:
        - name: kelp
        policy: Always
  expect: warn
  rule: gardener/name-too-long
  path: metadata.name
  basis: upstream-code

- id: gardener-062
  why: An installation whose references may all live on the cluster
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      seedRef:
        name: north
      deploymentRef:
        name: kelp
  expect: accept
  basis: upstream-code

- id: gardener-064
  why: An installation Gardener wants anyway is adopted under its own name
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      deployment:
        deploymentRefs:
        - name: kelp
        policy: Always
        seedSelector:
          matchLabels:
            tier: edge
  - apiVersion: core.gardener.cloud/v1beta1
    kind: Seed
    metadata:
      name: north
      labels:
        tier: edge
    spec:
      provider:
        type: nimbus
        region: r1
      dns:
        provider:
          type: nimbus-dns
          credentialsRef:
            apiVersion: v1
            kind: Secret
            name: dns
            namespace: garden
        internal:
          type: nimbus-dns
          domain: int.example.org
          credentialsRef:
            apiVersion: v1
            kind: Secret
            name: dns
            namespace: garden
      ingress:
        domain: north.example.org
        controller:
          kind: nginx
      networks:
        pods: 10.1.0.0/16
        services: 10.2.0.0/16
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      seedRef:
        name: north
      deploymentRef:
        name: kelp
  expect: accept
  basis: upstream-code

- id: gardener-065
  why: deploymentRef is mutable
  previous:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      seedRef:
        name: north
      deploymentRef:
        name: kelp
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      seedRef:
        name: north
      deploymentRef:
        name: kelp-next
  expect: accept
  basis: upstream-code

- id: gardener-067
  why: registrationRef needs a name
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: ''
      seedRef:
        name: north
      deploymentRef:
        name: kelp
  expect: reject
  rule: gardener/inst-registration
  path: spec.registrationRef.name
  basis: upstream-code

- id: gardener-068
  why: Either seedRef or shootRef is needed
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      deploymentRef:
        name: kelp
  expect: reject
  rule: gardener/inst-target
  path: spec.seedRef
  basis: upstream-code

- id: gardener-069
  why: shootRef needs a namespace
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      deploymentRef:
        name: kelp
      shootRef:
        name: root
  expect: reject
  rule: gardener/inst-target
  path: spec.shootRef.namespace
  basis: upstream-code

- id: gardener-070
  why: An installation cannot move to another seed
  previous:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      seedRef:
        name: north
      deploymentRef:
        name: kelp
  objects:
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      seedRef:
        name: south
      deploymentRef:
        name: kelp
  expect: reject
  rule: gardener/inst-immutable
  path: spec.seedRef.name
  basis: upstream-code

- id: gardener-072
  why: The selector excludes this seed, so Gardener deletes the installation
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      deployment:
        deploymentRefs:
        - name: kelp
        policy: Always
        seedSelector:
          matchLabels:
            tier: edge
  - apiVersion: core.gardener.cloud/v1beta1
    kind: Seed
    metadata:
      name: north
      labels:
        tier: core
    spec:
      provider:
        type: nimbus
        region: r1
      dns:
        provider:
          type: nimbus-dns
          credentialsRef:
            apiVersion: v1
            kind: Secret
            name: dns
            namespace: garden
        internal:
          type: nimbus-dns
          domain: int.example.org
          credentialsRef:
            apiVersion: v1
            kind: Secret
            name: dns
            namespace: garden
      ingress:
        domain: north.example.org
        controller:
          kind: nginx
      networks:
        pods: 10.1.0.0/16
        services: 10.2.0.0/16
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      seedRef:
        name: north
      deploymentRef:
        name: kelp
  expect: warn
  rule: gardener/inst-unwanted
  path: spec.seedRef.name
  basis: upstream-code

- id: gardener-073
  why: A per-seed deploymentRef is reset to the one in the registration
  objects:
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
  - apiVersion: core.gardener.cloud/v1
    kind: ControllerDeployment
    metadata:
      name: kelp-canary
    helm:
      ociRepository:
        ref: charts.example.org/garden/kelp:1.4.0
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerRegistration
    metadata:
      name: kelp
    spec:
      deployment:
        deploymentRefs:
        - name: kelp
        policy: Always
  - apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    metadata:
      name: kelp-north
    spec:
      registrationRef:
        name: kelp
      seedRef:
        name: north
      deploymentRef:
        name: kelp-canary
  expect: warn
  rule: gardener/inst-rewritten
  path: spec.deploymentRef.name
  basis: upstream-code

- id: gardener-076
  why: The operator Extension also knows the cluster type garden
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
        autoEnable:
        - garden
        clusterCompatibility:
        - garden
        - seed
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
          runtimeClusterValues:
            replicas: 1
  expect: accept
  basis: upstream-code

- id: gardener-077
  why: An admission part alone is enough
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      deployment:
        admission:
          runtimeCluster:
            helm:
              ociRepository:
                ref: charts.example.org/garden/kelp-runtime:1.4.0
          virtualCluster:
            helm:
              ociRepository:
                ref: charts.example.org/garden/kelp:1.4.0
  expect: accept
  basis: upstream-code

- id: gardener-080
  why: Placeholders draw on spec.deployment.resources
  previous:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        resources:
        - name: creds
          resourceRef:
            apiVersion: v1
            kind: Secret
            name: kelp-creds
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
          values:
            token: '{{ .resources.creds.data.token }}'
  expect: accept
  basis: upstream-code

- id: gardener-081
  why: The defaulting webhook fills in an absent type before the CRD can refuse it, so the Extension is stored and never installed
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Network
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
  expect: warn
  rule: gardener/res-type
  path: spec.resources[0].type
  basis: source-reading

- id: gardener-082
  why: The operator Extension has no rawChart; strict field validation refuses it
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
            rawChart: H4sIAAAAAAACA+3SPQrCQBDF8an3FHuCdTbEFGm9g/0UC4Z8GDYx4O1dBRHsFcH/r3nDa14zfRrm3eFkeQ1XGwf5BC2aun5k8Z6q+/i6733UporiVb7gsqyWy7z8J5u7Y8pLd55av1VusjG1vi9P4bZnrSEGdQIAAAAAAAAAAAAAAAAA+CU3fnJL2QAoAAA=
  expect: reject
  rule: schema/unknown-field
  path: spec.deployment.extension.helm.rawChart
  basis: apiserver

- id: gardener-084
  why: autoEnable seed without compatibility is stored on create and then never reconciled
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
        autoEnable:
        - seed
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
  expect: warn
  rule: gardener/res-auto-enable
  path: spec.resources[0].autoEnable[0]
  basis: source-reading

- id: gardener-086
  why: On update an admission part must name a chart for at least one cluster
  previous:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
        admission:
          values:
            replicas: 1
  expect: reject
  rule: gardener/ext-deployment
  path: spec.deployment.admission
  basis: upstream-code

- id: gardener-089
  why: The policy is unchecked until the derived registration is refused
  previous:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
          policy: Never
  expect: warn
  rule: gardener/reg-policy
  path: spec.deployment.extension.policy
  basis: upstream-code

- id: gardener-090
  why: A dotted name is a legal custom resource name but not a legal registration name
  objects:
  - apiVersion: operator.gardener.cloud/v1alpha1
    kind: Extension
    metadata:
      name: kelp.v2
    spec:
      resources:
      - kind: Extension
        type: kelp
      deployment:
        extension:
          helm:
            ociRepository:
              ref: charts.example.org/garden/kelp:1.4.0
  expect: warn
  rule: gardener/name-dns-label
  path: metadata.name
  basis: upstream-code
