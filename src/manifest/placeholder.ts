/** `${NAME}`, an OpenShift Template's `${{NAME}}`, Helm's `{{ .Values.name }}`, the shell's `$NAME`, kustomize's `$(NAME)`, and `<name>`. */
const PLACEHOLDER = /\$\{[^{}$]+\}|\$?\{\{[^{}]+\}\}|\$[A-Za-z_]\w*|\$\([A-Za-z_][\w.]*\)|<[A-Za-z][\w .:/|-]*>/;

/** The first placeholder in a value. */
export function placeholderIn(text: string): string | undefined {
  return PLACEHOLDER.exec(text)?.[0];
}
