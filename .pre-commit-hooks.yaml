- id: validate
  name: cdk8s-platform validate
  description: Checks the manifests that a commit changes, with the release of cdk8s-platform that the repository has installed.
  language: system
  entry: npx --no-install cdk8s-platform validate --as-found
  files: (?i)\.(ya?ml|json)$
  require_serial: true
