# Gives `cdk8s-platform validate dist` and `plan` the clusters that main.ts has.
version: 1
clusters:
  dev-aws:
    paths: [dist/dev-aws-*]
    facts: facts/dev-aws.yaml
  prod-aws:
    paths: [dist/prod-aws-*]
    facts: facts/prod-aws.yaml
  prod-azure:
    paths: [dist/prod-azure-*]
    facts: facts/prod-azure.yaml
  prod-gcp:
    paths: [dist/prod-gcp-*]
    facts: facts/prod-gcp.yaml
strict: true
failOn: destructive
