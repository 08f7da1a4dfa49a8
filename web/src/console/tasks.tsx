import { useCallback, useContext } from "preact/hooks";
import { Action, ApiContext } from "./action.js";
import type { FailedTask, Job } from "./api.js";
import { Json, PlayerLink, Section, Table, Time } from "./parts.js";
import { usePoll } from "./use-poll.js";

const REFRESH_MS = 2000;

function titleOf({ kind, name }: FailedTask): string {
  const titles = { exit: "on_exit of", result: "on_result of", request: "Request to", reply: "Reply handler" };
  return `${titles[kind]} ${name}`;
}

export function Tasks() {
  const api = useContext(ApiContext);
  const load = useCallback(() => api.call("tasks", {}), [api]);
  const { value, failure, again } = usePoll(load, REFRESH_MS);
  return (
    <>
      <Section title="Failing tasks">
        <p class="muted">Each is kept and tried again. Mend its script and reload, and it runs at once.</p>
        <Table headings={["Task", "For", "Error", "Attempts"]} hasActions failure={failure}>
          {value?.tasks.map((task) => (
            <TaskRow key={task.task} task={task} onDone={again} />
          ))}
        </Table>
        {value?.more && <p class="muted footnote">There are more. These are the oldest.</p>}
      </Section>
      <Section title="Jobs">
        <Table headings={["Job", "Schedule", "Next run", "State"]}>
          {value?.jobs.map((job) => (
            <JobRow key={job.job} {...job} />
          ))}
        </Table>
      </Section>
    </>
  );
}

function TaskRow({ task, onDone }: { task: FailedTask; onDone(): void }) {
  return (
    <tr>
      <td>
        <strong>{titleOf(task)}</strong>
        <div class="muted">
          created <Time at={task.created_at} />
        </div>
      </td>
      <td>
        <PlayerLink player={task.player} />
        {task.room && <div class="muted">{`room ${task.room}, ${task.reason}`}</div>}
        <div>{task.data !== null && <Json data={task.data} />}</div>
      </td>
      <td class="bad cause">{task.error}</td>
      <td>
        {task.attempts} failed
        <div class="muted">
          next <Time at={task.due_at} />
        </div>
      </td>
      <td class="row-end">
        <Action
          class="tiny"
          label="Retry"
          question="Try it again now?"
          consequence="If it fails again, it stays in this list."
          run={(api) => api.call("retry", { task: task.task }).then(() => "It is being tried again.")}
          onDone={onDone}
        />{" "}
        <Action
          class="tiny"
          label="Discard"
          question="Give this task up for good?"
          consequence="It will never run, so whatever it would have paid is lost until you pay it by hand. The audit log keeps what you see here."
          fields={[{ label: "Reason" }]}
          danger
          run={(api, reason = "") => api.call("discard", { task: task.task, reason }).then(() => "It is discarded.")}
          onDone={onDone}
        />
      </td>
    </tr>
  );
}

function JobRow({ job, schedule, due_at, attempts, error }: Job) {
  return (
    <tr>
      <td>
        <strong>{job}</strong>
      </td>
      <td class="id">{schedule}</td>
      <td>
        <Time at={due_at} />
      </td>
      <td class={attempts === 0 ? "good" : "bad cause"}>{attempts === 0 ? "fine" : `${attempts} failed: ${error}`}</td>
    </tr>
  );
}
