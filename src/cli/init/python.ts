// The files of a new Python app.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { AppCluster } from './cluster';
import { Example } from './examples';
import { Files } from './new-files';
import { NEWEST_EDITION } from '../../core/edition';
import { InputError } from '../../manifest/input-error';

/** pip reads the version and the platform from a wheel's name, so the copy keeps it. */
const WHEEL_NAME = /^cdk8s_platform-[\w.+-]+\.whl$/;

const TEST = `import os
from pathlib import Path

import mypy.api

from main import app


def test_the_types_are_right() -> None:
    report, errors, status = mypy.api.run(["--strict", "main.py"])
    assert status == 0, report + errors


def test_the_manifests_pass_the_checks_and_are_as_reviewed() -> None:
    """When a difference is meant, run pytest with UPDATE_SNAPSHOT=1 and commit main.snap."""
    manifests = app.synth_yaml()
    snapshot = Path("main.snap")
    if os.environ.get("UPDATE_SNAPSHOT") == "1":
        snapshot.write_text(manifests, encoding="utf-8")
    assert manifests == snapshot.read_text(encoding="utf-8")
`;

/** @param wheel the path of this library's wheel. The running copy is only the JavaScript inside it. */
export function pythonApp(example: Example, cluster: AppCluster, snapshot: string, wheel?: string): Files {
  if (wheel !== undefined && !WHEEL_NAME.test(basename(wheel))) {
    throw new InputError(`${wheel} is not named like this library's wheel, cdk8s_platform-VERSION-py3-none-any.whl`);
  }
  const copy = wheel && `vendor/${basename(wheel)}`;
  return {
    '.gitignore': '.mypy_cache/\n.pytest_cache/\n.venv/\n__pycache__/\n',
    'cdk8s.yaml': 'language: python\napp: python main.py\n',
    'main.py': program(example, cluster),
    'main.snap': snapshot,
    'requirements.txt': [
      '# cdk8s-platform is in no registry, so name it only by the path of its wheel.',
      ...copy ? [`./${copy}`] : [],
      'mypy',
      'pytest\n',
    ].join('\n'),
    'test_main.py': TEST,
    ...copy && { [copy]: () => readFileSync(wheel) },
  };
}

function program(example: Example, cluster: AppCluster): string {
  return `from cdk8s import Chart
from cdk8s_platform import App, Cluster, ${example.module}

app = App(edition=${NEWEST_EDITION})

# ${cluster.advice}
${cluster.toPython()}
chart = Chart(cluster, "${example.chart}"${example.namespace ? `, namespace="${example.namespace}"` : ''})

# ${example.comment}
${example.python}

if __name__ == "__main__":
    app.synth()
`;
}
