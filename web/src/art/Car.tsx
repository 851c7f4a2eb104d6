// A racing car from above, facing up, and what is left of one. Each is in a square of 100, in its seat's colour.

export function Car() {
  return (
    <svg className="car" viewBox="0 0 100 100" aria-hidden="true">
      <path className="tyres" d="M15 17h14v22H15zM71 17h14v22H71zM11 60h17v28H11zM72 60h17v28H72z" />
      <path className="body" d="M50 3c12 0 19 7 21 20l5 38c1 16-2 25-6 29H30c-4-4-7-13-6-29l5-38C31 10 38 3 50 3z" />
      <path className="glass" d="M35 32c3-13 27-13 30 0-9-3-21-3-30 0z" />
      <path className="body" d="M20 86h60v10H20z" />
    </svg>
  );
}

export function Blast() {
  return (
    <svg className="car" viewBox="0 0 100 100" aria-hidden="true">
      <path
        className="flame"
        d="m50 2 10 25 24-14-8 27 22 9-23 12 12 26-27-9-9 21-11-23-25 11 9-26L2 48l23-9-10-26 26 12z"
      />
      <path className="body" d="m50 27 7 14 15-2-8 13 8 13-16-2-7 13-5-14-16 1 9-12-8-13 15 3z" />
    </svg>
  );
}
