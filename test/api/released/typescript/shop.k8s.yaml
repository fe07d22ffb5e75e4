apiVersion: vshn.appcat.vshn.io/v1
kind: VSHNPostgreSQL
metadata:
  name: db
  namespace: shop
spec:
  compositionRef:
    name: vshnpostgres.vshn.appcat.vshn.io
  parameters:
    service:
      access:
        - user: orders
      majorVersion: "17"
  writeConnectionSecretToRef:
    name: db-postgresql-credentials
---
apiVersion: servicebinding.io/v1
kind: ServiceBinding
metadata:
  name: orders
  namespace: shop
spec:
  env:
    - key: POSTGRESQL_HOST
      name: PGHOST
    - key: POSTGRESQL_USER
      name: PGUSER
  name: orders
  service:
    apiVersion: v1
    kind: Secret
    name: db-orders
  type: postgresql
  workload:
    apiVersion: apps/v1
    kind: Deployment
    name: api
