import { formatMinutes, remainingMinutes } from '../lib/estimates';
import type { Task, Workspace } from '../types';
import { Holidays } from './Holidays';

export function TeamPage({ workspace, tasks }: { workspace: Workspace; tasks: Task[] }) {
  return (
    <>
      <h2>Workload</h2>
      <table className="workload">
        <thead>
          <tr>
            <th>Person</th>
            <th>Planned</th>
            <th>Load</th>
          </tr>
        </thead>
        <tbody>
          {workspace.members.map((member) => {
            const planned = remainingMinutes(tasks.filter((task) => task.assignee === member.id));
            return (
              <tr key={member.id}>
                <td>{member.name}</td>
                <td>{formatMinutes(planned)}</td>
                <td>{Math.round((planned / member.capacity) * 100)}%</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {workspace.features.includes('holidays') && <Holidays />}
    </>
  );
}
