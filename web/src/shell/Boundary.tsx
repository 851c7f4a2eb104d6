import { Component, type ReactNode } from 'react';
import { complain, reasonOf } from '../ui/toasts';

interface Props {
  children: ReactNode;
  /** Whether it holds something that draws nothing. */
  isHidden?: boolean;
}

/** Keeps a part that fails from taking the games' care down with it. */
export class Boundary extends Component<Props, { reason?: string }> {
  override state: { reason?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { reason: reasonOf(error) };
  }

  override componentDidCatch(error: unknown) {
    if (this.props.isHidden) complain(`One of your games is not looked after. Reload the page. ${reasonOf(error)}`);
  }

  override render() {
    if (this.state.reason === undefined) return this.props.children;
    if (this.props.isHidden) return null;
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
