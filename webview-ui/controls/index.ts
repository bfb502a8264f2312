import "./controls.css";

export { Button } from "./Button";
export { Checkbox } from "./Checkbox";
export { Dropdown } from "./Dropdown";
export { Icon, type Tone } from "./Icon";
export { IconButton } from "./IconButton";
export { LinkButton } from "./LinkButton";
export { Spinner } from "./Spinner";
export { TextField } from "./TextField";
export { OutcomeIcon } from "./OutcomeIcon";
