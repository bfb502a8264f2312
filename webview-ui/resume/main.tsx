import { mount } from "../page/mount";
import "./resume.css";
import { ResumeView } from "./ResumeView";

mount(<ResumeView />);
