export { Hall } from './Hall';
export { View } from './View';
