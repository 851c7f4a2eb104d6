import './gangwars.css';

export { Primer } from './Primer';
export { Setup } from './Setup';
export { View } from './View';
