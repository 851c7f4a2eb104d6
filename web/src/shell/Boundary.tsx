import { Component, type ReactNode } from 'react';
import { reasonOf } from '../ui/toasts';

/** Keeps a page that fails from taking the games' care down with it. */
export class Boundary extends Component<{ children: ReactNode }, { reason?: string }> {
  override state: { reason?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { reason: reasonOf(error) };
  }

  override render() {
    if (this.state.reason === undefined) return this.props.children;
    return (
      <div className="panel stack narrow">
        <h1>This page cannot be shown</h1>
        <p>Your games and your money are safe on the chain. {this.state.reason}</p>
        <button type="button" className="primary" onClick={() => location.reload()}>
          Reload
        </button>
      </div>
    );
  }
}
