- id: user-secret-name-with-dot
  why: AppCat writes the Secret as db-app-v2, so the pod that reads db-app.v2 never starts.
  command: validate
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNPostgreSQL
    metadata:
      name: db
      namespace: default
    spec:
      parameters:
        service:
          access:
          - user: app.v2
      writeConnectionSecretToRef:
        name: db-credentials
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: app
      namespace: default
    spec:
      selector:
        matchLabels:
          a: b
      template:
        metadata:
          labels:
            a: b
        spec:
          containers:
          - name: app
            image: app
            env:
            - name: V
              valueFrom:
                secretKeyRef:
                  name: db-app.v2
                  key: POSTGRESQL_HOST
  expect: warn
  rule: appcat/secret-name-escaped
  path: spec.template.spec.containers[0].env[0].valueFrom.secretKeyRef.name
  basis: upstream-code
- id: extension-image-on-default-backend
  why: A claim that names no composition runs on CloudNativePG by default, and Crossplane writes that into it, so this update passes. From manifests alone
    the backend is unknown.
  command: validate
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNPostgreSQL
    metadata:
      name: db
      namespace: default
    spec:
      parameters:
        service:
          majorVersion: '18'
          extensions:
          - name: sample
            image: registry.example.org/sample:1
      writeConnectionSecretToRef:
        name: db-credentials
  previous:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNPostgreSQL
    metadata:
      name: db
      namespace: default
    spec:
      parameters:
        service:
          majorVersion: '18'
      writeConnectionSecretToRef:
        name: db-credentials
  expect: accept
  basis: upstream-code
- id: cnpg-privileges-ignored
  why: CloudNativePG never reads privileges, and makes the first user of a database its owner.
  command: validate
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNPostgreSQL
    metadata:
      name: db
      namespace: default
    spec:
      parameters:
        service:
          access:
          - user: reader
            privileges:
            - SELECT
      writeConnectionSecretToRef:
        name: db-credentials
      compositionRef:
        name: vshnpostgrescnpg.vshn.appcat.vshn.io
  expect: warn
  rule: appcat/field-unread
  path: spec.parameters.service.access[0].privileges
  basis: source-reading
- id: cnpg-second-user-no-grants
  why: CloudNativePG grants a second user of one database nothing.
  command: validate
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNPostgreSQL
    metadata:
      name: db
      namespace: default
    spec:
      parameters:
        service:
          access:
          - user: app
          - user: other
            database: app
      writeConnectionSecretToRef:
        name: db-credentials
      compositionRef:
        name: vshnpostgrescnpg.vshn.appcat.vshn.io
  expect: warn
  rule: appcat/pg-shared-database
  path: spec.parameters.service.access[1].database
  basis: source-reading
- id: restore-without-backup-name
  why: StackGres restores only from a named backup, so this server starts empty.
  command: validate
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNPostgreSQL
    metadata:
      name: db
      namespace: shop
    spec:
      parameters:
        restore:
          claimName: old
          recoveryTimeStamp: '2026-03-01T12:00:00Z'
        service:
          majorVersion: '17'
      writeConnectionSecretToRef:
        name: db-credentials
      compositionRef:
        name: vshnpostgres.vshn.appcat.vshn.io
  expect: warn
  rule: appcat/restore-incomplete
  path: spec.parameters.restore
  basis: source-reading
- id: restore-not-implemented
  why: No function reads restore for this kind.
  command: validate
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNMariaDB
    metadata:
      name: db
      namespace: shop
    spec:
      parameters:
        restore:
          claimName: old
          backupName: nightly
      writeConnectionSecretToRef:
        name: db-credentials
  expect: warn
  rule: appcat/field-unread
  path: spec.parameters.restore
  basis: source-reading
- id: restore-on-live-redis
  why: The restore jobs stop the server and empty its volume, on an existing claim too.
  command: plan
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNRedis
    metadata:
      name: cache
      namespace: shop
    spec:
      parameters:
        restore:
          claimName: old
          backupName: nightly
      writeConnectionSecretToRef:
        name: cache-credentials
  previous:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNRedis
    metadata:
      name: cache
      namespace: shop
    spec:
      parameters: {}
      writeConnectionSecretToRef:
        name: cache-credentials
  expect: destructive
  effect: appcat/restore-overwrites
  basis: source-reading
- id: cnpg-ignores-pgbouncer
  why: The CloudNativePG functions never read this field.
  command: validate
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNPostgreSQL
    metadata:
      name: db
      namespace: shop
    spec:
      parameters:
        service:
          majorVersion: '17'
          pgBouncerSettings:
            pgbouncer:
              pool_mode: transaction
      writeConnectionSecretToRef:
        name: db-credentials
      compositionRef:
        name: vshnpostgrescnpg.vshn.appcat.vshn.io
  expect: warn
  rule: appcat/field-unread
  path: spec.parameters.service.pgBouncerSettings
  basis: source-reading
- id: keycloak-downgrade
  why: AppCat keeps the later image, so the claim no longer says what runs.
  command: plan
  objects:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNKeycloak
    metadata:
      name: sso
      namespace: shop
    spec:
      parameters:
        service:
          version: '25'
      writeConnectionSecretToRef:
        name: sso-credentials
  previous:
  - apiVersion: vshn.appcat.vshn.io/v1
    kind: VSHNKeycloak
    metadata:
      name: sso
      namespace: shop
    spec:
      parameters:
        service:
          version: '26'
      writeConnectionSecretToRef:
        name: sso-credentials
  expect: effect
  effect: appcat/downgrade-ignored
  basis: source-reading
