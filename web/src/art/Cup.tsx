const METALS = ['#ffc93c', '#d5daea', '#e0935a'];

/** A cup: of gold, silver or bronze for a place on the podium, and otherwise plain. */
export function Cup({ place = 0, className }: { place?: number; className?: string }) {
  return (
    <svg className={className} viewBox="0 0 40 40" aria-hidden="true">
      <g stroke="#1d1a3a" strokeWidth="2" strokeLinejoin="round" fill={METALS[place - 1] ?? '#fffaf0'}>
        <path fill="none" d="M12 11H7c0 6 2 9 7 9M28 11h5c0 6-2 9-7 9" />
        <path d="M12 7h16v8c0 5-2 8-6 9v5h5v5H13v-5h5v-5c-4-1-6-4-6-9z" />
      </g>
    </svg>
  );
}
