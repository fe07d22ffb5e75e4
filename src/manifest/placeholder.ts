/**
 * `${NAME}`, an OpenShift Template's `${{NAME}}`, Helm's `{{ .Values.name }}`, the shell's `$NAME`, kustomize's `$(NAME)`, `<name>`,
 * and the Argo CD Vault Plugin's `<path:secret#key>`.
 */
const PLACEHOLDER = /\$\{[^{}$]+\}|\$?\{\{[^{}]+\}\}|\$[A-Za-z_]\w*|\$\([A-Za-z_][\w.]*\)|<[A-Za-z][\w .:/|#-]*>/;

/** The first placeholder in a value. */
export function placeholderIn(text: string): string | undefined {
  return PLACEHOLDER.exec(text)?.[0];
}
