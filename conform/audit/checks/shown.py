"""The result that an example prints beside a call, against what the call gives."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from conform.audit.findings import example_of, finding
from conform.audit.model import Scene
from conform.audit.trial import Trial, returned
from conform.results.model import Finding
from conform.values import TAG, Json, same, show


def promises(trial: Trial) -> Iterator[tuple[Scene, Json]]:
    """The scenes, with their inputs, that pass options and show a result."""
    for scene, input in trial.usable:
        if scene.options and scene.whole and not scene.then and scene.use.shown is not UNSET:
            yield scene, input


def is_kept(trial: Trial, scene: Scene, input: Json) -> bool:
    return same(trial.see(scene.options, input).data, {"value": scene.use.shown})


def shown_findings(trial: Trial) -> Iterator[Finding]:
    for scene, input in promises(trial):
        calls = trial.call(scene.options, input), trial.call({}, input)
        observation, shown = trial.observed(calls[0]), show(scene.use.shown, 200)
        # People abbreviate results, and print instances as plain objects.
        is_comparable = "..." not in shown and "…" not in shown and TAG not in show(observation.data)
        if (
            returned(observation)
            and is_comparable
            and not is_kept(trial, scene, input)
            and trial.confirms(*calls)
        ):
            lead = finding(
                "contradicted",
                trial.subject.name,
                example_of(next(iter(scene.options)), scene.use),
                f"An example shows the result {shown}, "
                f"and the call gives {show(observation.data['value'], 200)}.",
                doubts=["the example may rely on its surroundings, such as a locale or an earlier call"],
                witness=trial.witness(*calls),
            )
            yield replace(lead, options=tuple(scene.options))
