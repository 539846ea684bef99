/** Which version is at each stage, the ways to move one, and how its tests went. */

import "./releases.css";

import { Link } from "wouter";

import { counted } from "../design/format";
import { Problem } from "../design/Problem";
import { type Move, type Release, useMoving } from "./queries";

export const versionName = (version: number) => (version ? `Version ${version}` : "None");

export function Stages({ release, mayMove }: { release: Release; mayMove: boolean }) {
  const { kind, draft, staging, production, previous, tests, trial } = release;
  const moving = useMoving(release);
  const isAhead = draft !== production;
  const isIdle = trial?.state !== "testing";
  const offered: [Move, string, unknown][] = [
    ["promote", `${tests ? "Test and promote" : "Promote"} version ${draft}`, isAhead && isIdle && draft],
    ["test", `Run ${counted(tests, "test")}`, tests && isIdle],
    ["stage", "Put the draft in staging", draft && draft !== (staging ?? production)],
    ["discard", "Discard the draft", kind !== "workflow" && (isAhead || staging)],
    ["rollback", previous ? `Roll back to version ${previous}` : "Roll back to having none", previous !== null],
  ];
  const stages = { Draft: draft, Staging: staging ?? production, Production: production };
  return (
    <section className="stack" aria-label="Stages">
      <dl className="stages">
        {Object.entries(stages).map(([stage, version]) => (
          <div key={stage}>
            <dt className="quiet small">{stage}</dt>
            <dd>{versionName(version)}</dd>
          </div>
        ))}
      </dl>
      {mayMove && (
        <div className="row stage-moves">
          {offered.map(
            ([how, label, applies]) =>
              !!applies && (
                <button
                  key={how}
                  className={how === "promote" ? "button primary" : "button"}
                  aria-busy={moving.isPending && moving.variables === how}
                  onClick={() => moving.isPending || moving.mutate(how)}
                >
                  {label}
                </button>
              ),
          )}
        </div>
      )}
      <Problem error={moving.error} />
      {trial && <Trial trial={trial} />}
    </section>
  );
}

const TRIALS = {
  testing: ["info", "is being tested"],
  passed: ["good", "passed its tests"],
  promoted: ["good", "passed its tests, and was promoted"],
  failed: ["critical", "did not get through"],
} as const;

function Trial({ trial }: { trial: NonNullable<Release["trial"]> }) {
  const [tone, words] = TRIALS[trial.state];
  return (
    <div>
      <div className={`notice ${tone}`} role="status">
        <p>
          Version {trial.version} {words}. {trial.error}{" "}
          {trial.state === "testing" && <Link href={`/missions/${trial.run}`}>Watch or cancel</Link>}
        </p>
      </div>
      <ul className="test-outcomes" aria-label="Outcomes">
        {trial.tests.map(({ name, run, passed, differences }) => (
          <li key={name}>
            <p className="row">
              <span className="grow">{run ? <Link href={`/missions/${run}`}>{name}</Link> : name}</span>
              {passed !== null && (
                <span className={passed ? "badge good" : "badge critical"}>{passed ? "Passed" : "Failed"}</span>
              )}
            </p>
            {differences.map((difference, place) => (
              <p key={place} className="small">
                {difference.replaceAll("`", "")}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </div>
  );
}
